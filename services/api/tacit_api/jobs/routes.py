import asyncio
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request, WebSocket
from starlette.requests import HTTPConnection
from starlette.websockets import WebSocketDisconnect

from tacit_api.dependencies import Me, TheStore, calling
from tacit_api.jobs.schemas import AnyJob
from tacit_api.jobs.watcher import Watcher
from tacit_api.schemas import Id
from tacit_store import queue
from tacit_store.tables.jobs import Job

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
    watcher: Watcher = request.app.state.watcher
    if wait and not job.finished:
        with suppress(TimeoutError):
            async with asyncio.timeout(wait), aclosing(watcher.changes(job)) as changes:
                async for change in changes:
                    job = change
    return job


@router.websocket("/jobs/{job_id}/events")
async def watch_job(job: Snapshot, socket: WebSocket) -> None:
    """Send the job now and after each change, and close when it has finished."""
    watcher: Watcher = socket.app.state.watcher

    async def send_changes() -> None:
        with suppress(WebSocketDisconnect):
            async with aclosing(watcher.changes(job)) as changes:
                async for change in changes:
                    await socket.send_text(change.model_dump_json())
            await socket.close()

    await socket.accept()
    sending = asyncio.create_task(send_changes())
    # Only a receiver learns that the other side has gone.
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
    sending.cancel()


@router.post("/jobs/{job_id}/cancel")
def cancel_job(job_id: Id, me: Me) -> AnyJob:
    """Cancel a job. One that has finished stays as it is."""
    job = me.find(Job, job_id)
    if job.user_id != me.user_id:
        raise HTTPException(403, "Only the user who started a job can cancel it.")
    queue.cancel(me.db, Job.id == job.id)
    me.db.refresh(job)
    return AnyJob.model_validate(job)
