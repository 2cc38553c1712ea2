"""One project's work, without its members and jobs. Imported, it is a copy with new ids."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Column, Connection, Table, select, text

from tacit_store.archives.format import Archive, ArchiveError, damaged
from tacit_store.archives.rows import Dump, checked_rows, insert, snapshot, upgraded
from tacit_store.blobs import Blobs
from tacit_store.store import Store
from tacit_store.tables.base import HOLDS_IDS, STAYS, Base, InProject, Json, new_id
from tacit_store.tables.jobs import UNFINISHED, Job

_PROJECTS = Base.metadata.tables["projects"]


@contextmanager
def exported(store: Store, project_id: str) -> Iterator[Iterator[bytes]]:
    """The archive's bytes, which can be taken until the block ends."""
    queries = {_PROJECTS: _PROJECTS.select().filter_by(id=project_id)}
    queries |= {table: table.select().filter_by(project_id=project_id) for table in _moving()}
    # Only jobs without a fingerprint write rows, which would wait for them forever once imported.
    writing = select(Job.id).filter_by(project_id=project_id, fingerprint=None)
    with store.blobs.held(), TemporaryDirectory() as folder:
        with snapshot(store.engine) as db:
            if db.scalar(writing.where(Job.state.in_(UNFINISHED)).limit(1)):
                raise ArchiveError(
                    "The project is still reading a file or training a model. "
                    "Pause its sweeps, let its jobs finish, and export it then."
                )
            dump = Dump(db, queries, Path(folder))
        yield dump.packed("project", store)


@dataclass(frozen=True)
class Arrival:
    """An archive that has been unpacked and hashed, and is not part of the store yet."""

    name: str
    rows: dict[str, list[Json]]
    """By their table's name."""
    files: dict[str, Path]
    """By their blob's key."""

    def keep_files(self, blobs: Blobs) -> None:
        for key, draft in self.files.items():
            blobs.put(draft, key)

    def add_rows(self, db: Connection, project_id: str, user_id: str) -> None:
        """Make them a new project's, and the user the one who did whatever they record."""
        ids = {row["id"]: new_id() for rows in self.rows.values() for row in rows}

        def moved(column: Column[Any], value: Any) -> Any:
            if HOLDS_IDS.items() <= column.info.items():
                return _with_new_ids(value, ids)
            if column.primary_key:
                return ids[value]
            if value is None or not column.foreign_keys:
                return value
            (target,) = (key.column.table for key in column.foreign_keys)
            if target is _PROJECTS:
                return project_id
            if target.name in self.rows:
                return ids[value]
            return None if column.nullable else user_id

        for table in _moving():
            rows = self.rows[table.name]
            insert(db, table, ({c.name: moved(c, row[c.name]) for c in table.c} for row in rows))


@contextmanager
def arriving(archive: Archive, blobs: Blobs) -> Iterator[Arrival]:
    """Files that have not been kept are gone when the block ends."""
    with upgraded(archive) as db:
        projects = list(checked_rows(db, _PROJECTS, archive))
        rows = {table.name: list(checked_rows(db, table, archive)) for table in _moving()}
        for child, _, parent, _ in db.execute(text("PRAGMA foreign_key_check")).all():
            if parent in rows:
                raise damaged(f"its {child} name something that it lacks")
    if len(projects) != 1:
        raise damaged("it does not hold one project")
    with ExitStack() as drafts:
        files = {key: drafts.enter_context(blobs.draft()) for key in archive.manifest.blobs}
        for key, draft in files.items():
            archive.unpack_blob(key, draft)
        yield Arrival(projects[0]["name"], rows, files)


def _moving() -> list[Table]:
    """The tables that travel, each after those that it refers to."""
    owned = {m.local_table for m in Base.registry.mappers if issubclass(m.class_, InProject)}
    return [
        table for table in Base.metadata.sorted_tables if table in owned and table.info != STAYS
    ]


def _with_new_ids(value: Any, ids: dict[str, str]) -> Any:
    match value:
        case str():
            return ids.get(value, value)
        case list():
            return [_with_new_ids(each, ids) for each in value]
        case dict():
            return {ids.get(key, key): _with_new_ids(each, ids) for key, each in value.items()}
    return value
