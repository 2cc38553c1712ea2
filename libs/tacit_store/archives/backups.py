"""A whole deployment, with its accounts and jobs, and with every id as it was."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from sqlalchemy import select

from tacit_store.archives.format import Archive, ArchiveError
from tacit_store.archives.rows import Dump, checked_rows, insert, snapshot, upgraded
from tacit_store.store import Store
from tacit_store.tables.base import Base
from tacit_store.tables.people import User

_PASSING = ("workers",)
"""Tables that describe running processes, which fill them again."""


def backup(store: Store) -> Iterator[bytes]:
    """The deployment may go on running."""
    tables = [table for table in Base.metadata.sorted_tables if table.name not in _PASSING]
    with store.blobs.held(), TemporaryDirectory() as folder:
        with snapshot(store.engine) as db:
            if not db.scalar(select(User.id).limit(1)):
                raise ArchiveError(
                    "There is nothing to back up. Check --home, or a lab's TACIT_DATABASE_URL."
                )
            dump = Dump(db, {table: table.select() for table in tables}, Path(folder))
        yield from dump.packed("backup", store)


def restore(store: Store, file: IO[bytes]) -> None:
    """Fill a deployment that has no users yet. Unfinished jobs start again."""
    archive = Archive(file, "backup")
    with store.transaction() as db:
        if db.scalar(select(User).limit(1)):
            raise ArchiveError(
                "This deployment has users, whose work a restore would overwrite. "
                "Restore into an empty database or a new folder."
            )
    with store.blobs.held(), upgraded(archive) as rows:
        for key in archive.manifest.blobs:
            with store.blobs.draft() as draft:
                archive.unpack_blob(key, draft)
                store.blobs.put(draft, key)
        with store.engine.begin() as target:
            for table in Base.metadata.sorted_tables:
                insert(target, table, checked_rows(rows, table, archive))
