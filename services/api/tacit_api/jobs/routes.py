import asyncio
from contextlib import aclosing, suppress
from typing import Annotated, get_args

from fastapi import APIRouter, Depends, Query, Request, WebSocket
from starlette.requests import HTTPConnection

from tacit_api.dependencies import Me, TheStore, calling
from tacit_api.jobs import control, listing
from tacit_api.jobs.schemas import AnyJob, JobEntry, WorkerOut
from tacit_api.jobs.watching import changes
from tacit_api.live.sockets import serve
from tacit_api.schemas import Id
from tacit_store.tables.jobs import Job, JobState
from tacit_store.tables.people import Project

router = APIRouter(tags=["jobs"])


def _snapshot(job_id: Id, request: HTTPConnection, store: TheStore) -> AnyJob:
    # It has a transaction of its own, so that no connection is held during the wait.
    with calling(request, store) as me:
        return AnyJob.model_validate(me.find(Job, job_id))


Snapshot = Annotated[AnyJob, Depends(_snapshot)]


@router.get("/jobs/{job_id}")
async def get_job(
    job: Snapshot,
    request: Request,
    wait: Annotated[float, Query(ge=0, le=60, description="Seconds to wait for the end.")] = 0,
) -> AnyJob:
    if wait:
        with suppress(TimeoutError):
            async with asyncio.timeout(wait), aclosing(changes(request, job)) as states:
                async for state in states:
                    job = state
    return job


@router.websocket("/jobs/{job_id}/events")
async def watch_job(job: Snapshot, socket: WebSocket) -> None:
    """Send the job now and after each change, and close when it has finished."""
    await serve(socket, job.project_id, changes(socket, job))


@router.post("/jobs/{job_id}/cancel")
def cancel_job(job_id: Id, me: Me) -> AnyJob:
    """Cancel a job. One that has finished stays as it is. Viewers can cancel only their own."""
    job = me.find(Job, job_id)
    control.cancel(me, job)
    me.db.refresh(job)
    return AnyJob.model_validate(job)


@router.post("/jobs/{job_id}/retry", status_code=202)
def retry_job(job_id: Id, me: Me) -> AnyJob:
    """Run a failed or cancelled job again, as a new job. Its models wait for that one."""
    return AnyJob.model_validate(control.retry(me, me.find(Job, job_id)))


@router.get("/projects/{project_id}/jobs")
def list_jobs(
    project_id: Id,
    me: Me,
    state: Annotated[tuple[JobState, ...], Query()] = get_args(JobState),
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> list[JobEntry]:
    """A project's jobs in any of the states, newest first."""
    return listing.jobs_of(me, me.find(Project, project_id), set(state), limit, offset)


@router.get("/workers")
def list_workers(me: Me) -> list[WorkerOut]:
    return listing.workers_of(me)
