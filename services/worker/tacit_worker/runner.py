"""Run one job under a lease. Local processes and Celery both come through here."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import update
from sqlalchemy.exc import SQLAlchemyError

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress
from tacit_engine.tables.params import AmbiguityError
from tacit_engine.words.params import ColumnChoiceError
from tacit_store.lease import Lease, LeaseLostError
from tacit_store.store import Store
from tacit_store.tables.base import Json
from tacit_store.tables.datasets import Dataset
from tacit_worker.registry import HANDLERS
from tacit_worker.work import LeasedWork, Outcome

logger = logging.getLogger(__name__)

_REPORT_SECONDS = 0.05


def run_job(store: Store, job_id: str, worker: str) -> None:
    if (lease := Lease.claim(store, job_id, worker)) is None:
        return
    with suppress(LeaseLostError), _heartbeat(lease):
        try:
            work = LeasedWork(
                store.blobs,
                _reporter(lease),
                lease,
                device=store.settings.device,
                triton=store.settings.triton,
            )
            outcome = HANDLERS[lease.kind].run(lease.params, work)
        except (LeaseLostError, SQLAlchemyError):
            # The job is not at fault when the database is away. Its lease will bring it back.
            raise
        except Exception as error:
            lease.fail(_problem(lease, error))
        else:
            _save(lease, outcome)


def _save(lease: Lease, outcome: Outcome) -> None:
    result = outcome.result.model_dump(mode="json") if outcome.result else None
    with lease.store.transaction() as db:
        lease.succeed(db, result, outcome.blob)
        if outcome.dataset:
            db.execute(update(Dataset).filter_by(id=lease.dataset_id).values(**outcome.dataset))
        if outcome.save:
            outcome.save(db)


def _reporter(lease: Lease) -> Progress:
    last = time.monotonic()

    def report(fraction: float, stage: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _REPORT_SECONDS:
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
                with suppress(SQLAlchemyError):
                    lease.extend()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _problem(lease: Lease, error: Exception) -> Json:
    if isinstance(error, AmbiguityError):
        choices = [{"label": label, "options": read.model_dump()} for label, read in error.choices]
        return {"title": "Ambiguous file", "status": 422, "detail": str(error), "choices": choices}
    if isinstance(error, ColumnChoiceError):
        columns = error.columns
        return {
            "title": "Choose the columns",
            "status": 422,
            "detail": str(error),
            "columns": columns,
        }
    if isinstance(error, InputError):
        return {"title": "Unusable input", "status": 422, "detail": str(error)}
    logger.error("The %s job %s failed", lease.kind, lease.job_id, exc_info=error)
    if isinstance(error, MemoryError):
        detail = "The worker ran out of memory. Try fewer rows or columns."
    elif isinstance(error, OSError) and error.strerror:
        detail = f"The worker could not use its storage: {error.strerror}."
    else:
        detail = f"An internal error stopped this job. The server's log has it as {lease.job_id}."
    return {"title": "The job failed", "status": 500, "detail": detail}
