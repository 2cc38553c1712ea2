"""Run one job under a lease."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from sqlalchemy import update
from sqlalchemy.orm import Session

from tacit_engine.progress import Progress
from tacit_store import logs
from tacit_store.database import is_transient
from tacit_store.lease import Lease, LeaseLostError
from tacit_store.store import Store
from tacit_store.tables.datasets import Dataset
from tacit_worker.failures import problem_of
from tacit_worker.registry import HANDLERS
from tacit_worker.work import LeasedWork, Outcome

logger = logging.getLogger(__name__)

_REPORT_SECONDS = {"interactive": 0.05, "batch": 0.25}
"""A report is also when a job learns that it was cancelled, which a slider is waiting for."""
_RETRY_SECONDS = 0.2


def run_job(store: Store, job_id: str, worker: str) -> None:
    try:
        if lease := Lease.claim(store, job_id, worker):
            with logs.about(job_id=job_id, kind=lease.kind, attempt=lease.attempt):
                started = time.monotonic()
                ending = _attempt(lease)
                logger.info("The job %s after %.3f s", ending, time.monotonic() - started)
    except Exception as error:
        if not is_transient(error):
            raise
        logger.warning("Job %s has to wait for the database: %s", job_id, error)


def _attempt(lease: Lease) -> str:
    """Says how it ended."""
    settings = lease.store.settings
    work = LeasedWork(
        lease.store.blobs, _reporter(lease), lease, device=settings.device, triton=settings.triton
    )
    with suppress(LeaseLostError), _heartbeat(lease):
        try:
            outcome = HANDLERS[lease.kind].run(lease.params, work)
            _commit(lease, partial(_save, lease, outcome))
        except LeaseLostError:
            raise
        except Exception as error:
            if is_transient(error):
                _commit(lease, lease.give_up)
                return f"was given up ({error})"
            _commit(lease, partial(lease.fail, problem=problem_of(error, lease.job_id)))
            return "failed"
        return "succeeded"
    return "was cancelled or taken over"


def _commit(lease: Lease, write: Callable[[Session], None]) -> None:
    """Write in one transaction, and again while the database is away, for as long as a lease."""
    deadline = time.monotonic() + lease.store.settings.lease_seconds
    while True:
        try:
            with lease.store.transaction() as db:
                return write(db)
        except Exception as error:
            if not is_transient(error) or time.monotonic() > deadline:
                raise
        time.sleep(_RETRY_SECONDS)


def _save(lease: Lease, outcome: Outcome, db: Session) -> None:
    result = outcome.result.model_dump(mode="json") if outcome.result else None
    lease.succeed(db, result, outcome.blob)
    if outcome.dataset:
        db.execute(update(Dataset).filter_by(id=lease.dataset_id).values(**outcome.dataset))
    if outcome.save:
        outcome.save(db)


def _reporter(lease: Lease) -> Progress:
    interval = _REPORT_SECONDS[HANDLERS[lease.kind].params.queue]
    last = time.monotonic()

    def report(fraction: float, stage: str) -> None:
        nonlocal last
        if time.monotonic() - last >= interval:
            lease.extend(progress=float(fraction), stage=stage)
            last = time.monotonic()

    return report


@contextmanager
def _heartbeat(lease: Lease) -> Iterator[None]:
    """Keep the lease through steps that are too long to report progress."""
    done = threading.Event()

    def beat() -> None:
        with suppress(LeaseLostError):
            while not done.wait(lease.store.settings.heartbeat_seconds):
                lease.extend()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()
