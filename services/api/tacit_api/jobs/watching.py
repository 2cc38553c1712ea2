"""Follow a job through the poller."""

import time
from collections.abc import AsyncGenerator
from contextlib import aclosing

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session
from starlette.requests import HTTPConnection

from tacit_api.jobs.schemas import AnyJob
from tacit_api.live.poller import Poller
from tacit_api.live.sockets import CHECK_SECONDS
from tacit_store.tables.jobs import Job

_WATCHED = select(Job).where(Job.id.in_(bindparam("ids", expanding=True)))


def read_jobs(db: Session, job_ids: list[str]) -> dict[str, AnyJob]:
    return {job.id: AnyJob.model_validate(job) for job in db.scalars(_WATCHED, {"ids": job_ids})}


async def changes(request: HTTPConnection, job: AnyJob) -> AsyncGenerator[AnyJob]:
    """The job as it is, then after each change and as a heartbeat, until it finishes."""
    poller: Poller[AnyJob] = request.app.state.jobs
    yield job
    if job.finished:
        return
    sent_at = time.monotonic()
    async with aclosing(poller.states(job.id)) as states:
        async for latest in states:
            if latest != job or time.monotonic() - sent_at > CHECK_SECONDS:
                yield (job := latest)
                sent_at = time.monotonic()
            if job.finished:
                return
    # A job disappears when its table is deleted.
    yield job.model_copy(update={"state": "cancelled"})
