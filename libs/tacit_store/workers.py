"""Which workers are alive."""

from sqlalchemy import Select, delete, func, select
from sqlalchemy.orm import Session

from tacit_store.clock import Now
from tacit_store.settings import Settings
from tacit_store.tables.jobs import Worker

_REMEMBERED_SECONDS = 86_400


def alive(settings: Settings) -> Select[Worker]:
    return select(Worker).where(Worker.seen_at > Now() - settings.lease_seconds)


def sweep_slots(db: Session, settings: Settings) -> int:
    """How many of a sweep's trainings run at once. With no worker, one waits for the first."""
    return db.scalar(alive(settings).with_only_columns(func.sum(Worker.slots))) or 1


def report_in(db: Session, worker: Worker) -> None:
    db.merge(worker).seen_at = Now()
    db.execute(delete(Worker).where(Worker.seen_at < Now() - _REMEMBERED_SECONDS))
