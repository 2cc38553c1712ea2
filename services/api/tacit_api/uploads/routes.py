from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from tacit_api.dependencies import Me
from tacit_api.schemas import Id, Name
from tacit_api.uploads import service
from tacit_api.uploads.body import FILE_BODY, store_body
from tacit_api.uploads.schemas import UploadOut
from tacit_store.tables.people import Project

router = APIRouter(tags=["uploads"])


@router.post("/projects/{project_id}/uploads", status_code=201, openapi_extra=FILE_BODY)
async def stage_file(project_id: Id, name: Name, request: Request, me: Me) -> UploadOut:
    """Store the body as a file, for a corpus, a model, labels, a word set or a lexicon."""
    await run_in_threadpool(me.find, Project, project_id, "editor")
    blob = await store_body(request, me.blobs)
    upload = await run_in_threadpool(service.stage, me, project_id, name, blob)
    return UploadOut.model_validate(upload)
