from fastapi import APIRouter, Request

from tacit_api.schemas import Id, Name
from tacit_api.uploads import service
from tacit_api.uploads.body import FILE_BODY, take_file
from tacit_api.uploads.schemas import UploadOut

router = APIRouter(tags=["uploads"])


@router.post("/projects/{project_id}/uploads", status_code=201, openapi_extra=FILE_BODY)
async def stage_file(project_id: Id, name: Name, request: Request) -> UploadOut:
    """Store the body as a file, for a corpus, a model, labels, a word set or a lexicon."""
    return await take_file(
        request,
        project_id,
        lambda me, blob: UploadOut.model_validate(service.stage(me, project_id, name, blob)),
    )
