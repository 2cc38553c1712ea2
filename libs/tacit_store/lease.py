"""The worker's side of the job queue: the right to run one attempt at one job."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from sqlalchemy import ColumnElement, bindparam, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from tacit_store import database, locks, queue
from tacit_store.clock import Now
from tacit_store.store import Store
from tacit_store.tables.base import Json
from tacit_store.tables.jobs import Job

# Every job starts with this, and building it takes longer than running it.
_CLAIM = (
    update(Job)
    .filter_by(id=bindparam("job_id"), state="queued")
    .values(
        state="running",
        stage="Starting",
        attempt=Job.attempt + 1,
        worker=bindparam("name"),
        started_at=Now(),
        due_at=Now() + bindparam("seconds"),
    )
    .returning(Job.attempt, Job.kind, Job.params, Job.dataset_id, Job.experiment_id)
)


class LeaseLostError(Exception):
    """The job was cancelled or deleted, or another worker has taken it over."""


@dataclass(frozen=True)
class Lease:
    store: Store
    job_id: str
    attempt: int
    kind: str
    params: Json
    dataset_id: str
    experiment_id: str | None

    @classmethod
    def claim(cls, store: Store, job_id: str, worker: str) -> Self | None:
        """Take a job, unless it is no longer queued."""
        wanted = {"job_id": job_id, "name": worker, "seconds": store.settings.lease_seconds}
        with store.autocommit.connect() as connection:
            claimed = connection.execute(_CLAIM, wanted).one_or_none()
        return cls(store, job_id, *claimed) if claimed else None

    def extend(self, **progress: float | str | Json) -> None:
        """While the database is away the work goes on, since it may well be back in time."""
        due_at = Now() + self.store.settings.lease_seconds
        extended = update(Job).where(self._held).values(due_at=due_at, **progress)
        with suppress(OperationalError), self.store.autocommit.connect() as connection:
            if not connection.execute(extended).rowcount:
                raise LeaseLostError

    def succeed(self, db: Session, result: Json | None, blob: str | None) -> None:
        """Finish within `db`'s transaction, so that its other writes stand or fall with this."""
        self._end(db, state="succeeded", stage="Done", progress=1, result=result, result_blob=blob)

    def fail(self, db: Session, problem: Json) -> None:
        self._end(db, state="failed", stage="Failed", error=problem)

    def give_up(self, db: Session) -> None:
        """Leave the job to another attempt, if it has one left."""
        queue.recover(db, self.store.settings.max_attempts, self._held)

    def _end(self, db: Session, **values: object) -> None:
        database.make_final(db, self.store.settings.lease_seconds)
        locks.hold(db, self.dataset_id, self.experiment_id)
        if not queue.end(db, update(Job).where(self._held).values(values)):
            raise LeaseLostError

    @property
    def _held(self) -> ColumnElement[bool]:
        return (Job.id == self.job_id) & (Job.attempt == self.attempt) & (Job.state == "running")
