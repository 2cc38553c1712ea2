"""One poller per process, which tells every waiting request and WebSocket about its job."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import suppress

from sqlalchemy import bindparam, select
from sqlalchemy.exc import SQLAlchemyError

from tacit_api.jobs.schemas import AnyJob
from tacit_store.store import Store
from tacit_store.tables.jobs import Job

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.05
_WATCHED = select(Job).where(Job.id.in_(bindparam("ids", expanding=True)))


class Watcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._inboxes: dict[str, set[asyncio.Queue[AnyJob | None]]] = defaultdict(set)
        self._nudged = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def nudge(self) -> None:
        """Poll now. Any thread may call this."""
        self._loop.call_soon_threadsafe(self._nudged.set)

    async def changes(self, job: AnyJob) -> AsyncGenerator[AnyJob]:
        """The job as it is, then after each change until it finishes."""
        inbox: asyncio.Queue[AnyJob | None] = asyncio.Queue()
        self._inboxes[job.id].add(inbox)
        self._nudged.set()
        try:
            yield job
            while not job.finished:
                # A job disappears when its table is deleted.
                latest = await inbox.get() or job.model_copy(update={"state": "cancelled"})
                if latest != job:
                    yield (job := latest)
        finally:
            self._inboxes[job.id].remove(inbox)
            if not self._inboxes[job.id]:
                del self._inboxes[job.id]

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS if self._inboxes else None):
                    await self._nudged.wait()
            self._nudged.clear()
            if not (job_ids := list(self._inboxes)):
                continue
            try:
                jobs = await asyncio.to_thread(self._read, job_ids)
            except SQLAlchemyError as error:
                logger.warning("Jobs cannot be read just now: %s", error)
                continue
            for job_id in job_ids:
                for inbox in self._inboxes.get(job_id, ()):
                    inbox.put_nowait(jobs.get(job_id))

    def _read(self, job_ids: list[str]) -> dict[str, AnyJob]:
        with self._store.transaction() as db:
            jobs = db.scalars(_WATCHED, {"ids": job_ids})
            return {job.id: AnyJob.model_validate(job) for job in jobs}
