from collections.abc import Sequence

from fastapi import HTTPException
from sqlalchemy import update

from tacit_api.dependencies import Caller
from tacit_api.guard import too_large
from tacit_api.quotas.service import require_room
from tacit_engine.words.params import MAX_LIST_BYTES
from tacit_store.blobs import size_of
from tacit_store.tables.datasets import Upload
from tacit_store.tables.people import Project


def put_bytes(me: Caller, project_id: str, content: bytes) -> str:
    """Make a blob for a project that the caller may edit, and that has room for it."""
    require_room(me, me.find(Project, project_id, "editor").id, len(content))
    with me.blobs.draft() as draft:
        draft.write_bytes(content)
        return me.blobs.put(draft)


def stage(me: Caller, project_id: str, name: str, blob: str) -> Upload:
    upload = Upload(project_id=project_id, name=name, blob=blob, size=size_of(blob))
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
    """Give the files to a corpus or a model, so that they last exactly as long as it does."""
    for position, each in enumerate(uploads):
        unowned = update(Upload).filter_by(id=each.id, dataset_id=None, model_id=None)
        if not me.db.scalar(unowned.values(position=position, **owner).returning(Upload.id)):
            # Read another way, a file takes room again.
            require_room(me, each.project_id, each.size)
            facts = {name: getattr(each, name) for name in ("project_id", "name", "blob", "size")}
            me.db.add(Upload(position=position, **facts, **owner))


def word_list(me: Caller, project_id: str, upload_id: str) -> tuple[str, bytes]:
    """The name and content of a staged file of labels, a word set or a lexicon."""
    (upload,) = staged(me, project_id, [upload_id])
    if upload.size > MAX_LIST_BYTES:
        raise too_large(MAX_LIST_BYTES)
    return upload.name, me.blobs.path(upload.blob).read_bytes()
