from fastapi import APIRouter, Request
from pydantic import NonNegativeInt
from sqlalchemy import delete

from tacit_api.dependencies import Me
from tacit_api.guard import MAX_ARCHIVE_BYTES
from tacit_api.quotas.service import room_in
from tacit_api.schemas import Id, Name
from tacit_api.uploads import service
from tacit_api.uploads.body import FILE_BODY, check_size, take_file
from tacit_api.uploads.schemas import UploadOut
from tacit_engine.tables.params import MAX_FILE_BYTES
from tacit_store.tables.datasets import Upload
from tacit_store.tables.people import Project

router = APIRouter(tags=["uploads"])


@router.post("/projects/{project_id}/uploads", status_code=201, openapi_extra=FILE_BODY)
async def stage_file(project_id: Id, name: Name, request: Request) -> UploadOut:
    """Store the body as a file, for a corpus, a model, labels, a word set or a lexicon."""
    return await take_file(
        request,
        project_id,
        lambda me, blob: UploadOut.model_validate(service.stage(me, project_id, name, blob)),
    )


@router.delete("/projects/{project_id}/uploads", status_code=204)
def discard_staged_files(project_id: Id, me: Me) -> None:
    """Free the room of the files that no corpus or model has come to own."""
    project = me.find(Project, project_id, "owner")
    me.db.execute(delete(Upload).filter_by(project_id=project.id, dataset_id=None, model_id=None))


@router.get("/projects/{project_id}/room", status_code=204)
def check_room_for_file(project_id: Id, size: NonNegativeInt, me: Me) -> None:
    """Refuse a size as an upload would. Most clients read a refusal only after sending it all."""
    check_size(size, MAX_FILE_BYTES, room_in(me, me.find(Project, project_id, "editor").id))


@router.get("/room", status_code=204)
def check_room_for_archive(size: NonNegativeInt, me: Me) -> None:
    """The same for an archive, which becomes a new project of the caller's."""
    check_size(size, MAX_ARCHIVE_BYTES, room_in(me, None))
