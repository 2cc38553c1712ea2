from functools import cache
from itertools import count
from pathlib import Path

from fastapi import HTTPException, Request

from tacit_api.dependencies import Caller, calling
from tacit_api.guard import MAX_ARCHIVE_BYTES, too_large
from tacit_api.projects.service import create_project
from tacit_api.quotas.service import require_room
from tacit_engine import integrity
from tacit_store.archives.format import Archive, damaged
from tacit_store.archives.projects import Arrival, arriving
from tacit_store.store import Store
from tacit_store.tables.base import blob_columns
from tacit_store.tables.people import Project

MAX_ROW_BYTES = 2**28

_OTHER_FILES = {"datasets.source_blob", "uploads.blob", "figures.blob"}
"""Every other blob is an Arrow table."""


def import_project(request: Request, store: Store, path: Path, name: str | None) -> Project:
    """All or nothing. No transaction is open while the files are unpacked."""
    with path.open("rb") as file:
        archive = Archive(file, "project")
        if archive.blob_bytes > MAX_ARCHIVE_BYTES:
            raise too_large(MAX_ARCHIVE_BYTES)
        if archive.table_bytes > MAX_ROW_BYTES:
            limit = f"{MAX_ROW_BYTES // 2**20} MiB"
            raise HTTPException(413, f"The archive's rows are over the limit of {limit}.")
        with calling(request, store) as me:
            require_room(me, None, archive.blob_bytes)
        with store.blobs.held(), arriving(archive, store.blobs) as arrival:
            try:
                _check(arrival)
            except ValueError as error:
                raise damaged(str(error)) from None
            arrival.keep_files(store.blobs)
            with calling(request, store) as me:
                require_room(me, None, archive.blob_bytes)
                project = create_project(me.db, me.user_id, name or _unused(me, arrival.name))
                arrival.add_rows(me.db.connection(), project.id, me.user_id)
    return project


def _unused(me: Caller, name: str) -> str:
    """Programs choose a project by its name, which a copy must not make ambiguous."""
    taken = {project.name for project in me.db.scalars(me.select(Project))}
    names = (f"{name[:190]} ({number})" if number > 1 else name[:200] for number in count(1))
    return next(each for each in names if each not in taken)


def _check(arrival: Arrival) -> None:
    """Checksums find accidents, but whoever edits an archive can renew them."""
    table = cache(lambda key: integrity.sound_table(arrival.files[key]))
    for column in blob_columns():
        if str(column) not in _OTHER_FILES:
            for row in arrival.rows.get(column.table.name, ()):
                if row[column.name]:
                    table(row[column.name])

    for row in arrival.rows["datasets"]:
        keys = row["vocabulary_blob"], row["data_blob"], row["documents_blob"]
        if all(keys):
            integrity.check_corpus(*map(table, keys))
    for row in arrival.rows["models"]:
        for key in filter(None, (row["vectors_blob"], row["base_blob"])):
            if None in (shape := (row["n_words"], row["size"])) or not row["vocabulary_blob"]:
                raise ValueError("a model lacks its words")
            integrity.check_vectors(table(row["vocabulary_blob"]), table(key), shape)
