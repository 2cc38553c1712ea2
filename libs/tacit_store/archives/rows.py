"""Database rows as JSON lines, and back into today's tables."""

import json
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Engine, MetaData, NullPool, Select, Table, create_engine, text
from sqlalchemy.exc import DataError, IntegrityError, StatementError
from sqlalchemy.orm import Mapped

from tacit_store import database
from tacit_store.archives.format import Archive, Kind, damaged, packed, too_new
from tacit_store.store import Store
from tacit_store.tables.base import Base, Json, blob_columns

_BATCH_ROWS = 1000
_ALEMBIC = threading.Lock()
"""It keeps the migration that it is running in a global."""


@contextmanager
def snapshot(engine: Engine) -> Iterator[Connection]:
    """A connection whose reads all see one moment, while others go on writing."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.execute(text("BEGIN"))  # The driver would begin none for a read.
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


class Dump:
    """Rows that wait in a folder, so that no transaction stays open while blobs are sent."""

    def __init__(self, db: Connection, queries: dict[Table, Select[Any]], folder: Path) -> None:
        self._revision = str(database.revision_of(db))
        self._files = {table.name: folder / table.name for table in queries}
        self._keys: set[str] = set()
        for table, query in queries.items():
            with self._files[table.name].open("w") as file:
                for row in db.execute(query, execution_options={"yield_per": 100}).mappings():
                    print(json.dumps(dict(row)), file=file)
                    self._keys.update(blobs_of(table, dict(row)))

    def packed(self, kind: Kind, store: Store) -> Iterator[bytes]:
        blobs = ((key, store.blobs.path(key)) for key in sorted(self._keys))
        return packed(kind, self._revision, self._files, blobs)


def blobs_of(table: Table, row: Json) -> Iterator[str]:
    return (row[name] for name in _blob_names(table) if row[name] is not None)


@contextmanager
def upgraded(archive: Archive) -> Iterator[Connection]:
    """A scratch database of the archive's rows, which the migrations have brought up to date."""
    if archive.manifest.revision not in database.REVISIONS:
        raise too_new()
    with TemporaryDirectory() as folder:
        # Foreign keys stay off, since a project's rows name users who are not in its archive.
        scratch = create_engine(f"sqlite:///{Path(folder, 'rows.db')}", poolclass=NullPool)
        _migrate(scratch, archive.manifest.revision)
        with scratch.begin() as db:
            (then := MetaData()).reflect(db)
            for name in archive.manifest.tables:
                if name not in then.tables or name == "alembic_version":
                    raise damaged("it has a table that Tacit does not know")
                archive.unpack_table(name, lines := Path(folder, "table"))
                _load(db, then.tables[name], lines)
        _migrate(scratch, database.REVISIONS[-1])
        with scratch.connect() as db:
            yield db


def checked_rows(db: Connection, table: Table, archive: Archive) -> Iterator[Json]:
    """Rows whose values have their columns' types, and whose blobs are all in the archive.

    A row that only named a blob would get it from whichever project has it.
    """
    keys = set(archive.manifest.blobs)
    for row in map(dict, db.execute(table.select()).mappings()):
        for name, adapter in _column_types(table).items():
            try:
                adapter.validate_python(row[name], strict=True)
            except ValidationError:
                raise damaged(f"{table.name}.{name} has a value of another kind") from None
        if not keys.issuperset(blobs_of(table, row)):
            raise damaged(f"a file of its {table.name} is missing")
        yield row


def insert(db: Connection, table: Table, rows: Iterable[Json]) -> None:
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH_ROWS)):
        try:
            db.execute(table.insert(), batch)
        except (DataError, IntegrityError):
            raise damaged(f"its {table.name} do not fit together") from None


def _migrate(engine: Engine, revision: str) -> None:
    with _ALEMBIC:
        database.migrate(engine, revision)


def _load(db: Connection, table: Table, lines: Path) -> None:
    with lines.open("rb") as file:
        try:
            insert(db, table, ({c.name: row[c.name] for c in table.c} for row in map(_row, file)))
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            raise damaged(f"its {table.name} cannot be read") from None
        except StatementError as error:
            if not isinstance(error.orig, ValueError | TypeError | OverflowError):
                raise
            raise damaged(f"its {table.name} cannot be read") from None


def _row(line: bytes) -> Any:
    def refuse(constant: str) -> None:
        raise ValueError(constant)

    return json.loads(line, parse_constant=refuse)


@cache
def _blob_names(table: Table) -> list[str]:
    return [column.name for column in blob_columns() if column.table is table]


@cache
def _column_types(table: Table) -> dict[str, TypeAdapter[Any]]:
    """From the annotations, which know more than SQL's types do."""
    classes = [each.class_ for each in Base.registry.mappers if each.local_table is table]
    return {
        name: TypeAdapter(get_args(hint)[0])
        for each in classes
        for name, hint in get_type_hints(each).items()
        if name in table.c and get_origin(hint) is Mapped
    }
