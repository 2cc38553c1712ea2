from collections.abc import Sequence

from fastapi import HTTPException

from tacit_api.dependencies import Caller
from tacit_api.guard import too_large
from tacit_engine.words.params import MAX_LIST_BYTES
from tacit_store.tables.datasets import Upload


def stage(me: Caller, project_id: str, name: str, blob: str) -> Upload:
    upload = Upload(
        project_id=project_id, name=name, blob=blob, size=me.blobs.path(blob).stat().st_size
    )
    me.db.add(upload)
    me.db.flush()
    return upload


def staged(me: Caller, project_id: str, upload_ids: Sequence[str]) -> list[Upload]:
    wanted = me.select(Upload).filter_by(project_id=project_id).where(Upload.id.in_(upload_ids))
    found = {upload.id: upload for upload in me.db.scalars(wanted)}
    if not found.keys() >= set(upload_ids):
        raise HTTPException(404, "This project has no such upload. Send the file again.")
    return [found[upload_id] for upload_id in upload_ids]


def keep(me: Caller, uploads: Sequence[Upload], **owner: str) -> None:
    """Give a corpus or a model its own record of the files, which outlasts their staging."""
    me.db.add_all(
        Upload(
            project_id=each.project_id,
            name=each.name,
            blob=each.blob,
            size=each.size,
            position=position,
            **owner,
        )
        for position, each in enumerate(uploads)
    )


def word_list(me: Caller, project_id: str, upload_id: str) -> tuple[str, bytes]:
    """The name and content of a staged file of labels, a word set or a lexicon."""
    (upload,) = staged(me, project_id, [upload_id])
    if upload.size > MAX_LIST_BYTES:
        raise too_large(MAX_LIST_BYTES)
    return upload.name, me.blobs.path(upload.blob).read_bytes()
