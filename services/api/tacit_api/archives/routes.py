from collections.abc import Iterator
from contextlib import ExitStack
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from tacit_api.archives import service
from tacit_api.dependencies import TheStore, calling
from tacit_api.problems import conflict
from tacit_api.projects.schemas import ProjectOut
from tacit_api.schemas import Id, Name
from tacit_api.uploads.body import FILE_BODY, receiving
from tacit_store.archives.format import ArchiveError
from tacit_store.archives.projects import exported
from tacit_store.tables.people import Project

router = APIRouter(tags=["archives"])


class ArchiveFile(StreamingResponse):
    media_type = "application/zip"


def _until_sent() -> Iterator[ExitStack]:
    with ExitStack() as cleanup:
        yield cleanup


@router.get("/projects/{project_id}/archive", response_class=ArchiveFile)
def export_project(
    project_id: Id,
    request: Request,
    store: TheStore,
    cleanup: Annotated[ExitStack, Depends(_until_sent)],
) -> ArchiveFile:
    """The project's work as one file. It answers 409 while a file is read or a model trains."""
    with calling(request, store) as me:
        name = quote(f"{me.find(Project, project_id).name}.tacit", safe="")
    try:
        chunks = cleanup.enter_context(exported(store, project_id))
    except ArchiveError as error:
        raise conflict(str(error)) from None
    return ArchiveFile(
        chunks, headers={"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
    )


@router.post("/archives", status_code=201, openapi_extra=FILE_BODY)
async def import_project(request: Request, store: TheStore, name: Name | None = None) -> ProjectOut:
    """Make the archive in the body a new project of the caller's."""
    async with receiving(request, None) as path:
        try:
            project = await run_in_threadpool(service.import_project, request, store, path, name)
        except ArchiveError as error:
            raise HTTPException(422, str(error)) from None
    return ProjectOut(id=project.id, name=project.name, role="owner")
