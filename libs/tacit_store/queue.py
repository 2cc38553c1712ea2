"""The requester's side of the job queue: submit, cancel, and bring lost jobs back."""

from sqlalchemy import ColumnElement, Update, and_, select, update
from sqlalchemy.orm import Session

from tacit_store import locks
from tacit_store.clock import Now
from tacit_store.delivery import Ticket
from tacit_store.store import send_after_commit
from tacit_store.tables.jobs import UNFINISHED, Job

_TICKET = (Job.id, Job.queue, Job.kind, Job.user_id)
_ABANDONED = {
    "title": "The worker stopped",
    "status": 500,
    "detail": "Every worker that took this job stopped in the middle of it, most likely for "
    "lack of memory. Try fewer rows or columns, or give the workers more memory.",
}


def submit(db: Session, job: Job) -> Job:
    """Queue a job, or finish it at once with the stored result of an equal one."""
    locks.hold(db, job.dataset_id)
    if job.supersede_key:
        cancel(db, Job.user_id == job.user_id, Job.supersede_key == job.supersede_key)
    equal = select(Job).filter_by(
        project_id=job.project_id, fingerprint=job.fingerprint, state="succeeded"
    )
    if job.fingerprint and (done := db.scalar(equal.limit(1))):
        job.state, job.progress, job.stage, job.finished_at = "succeeded", 1, "Done", Now()
        job.result, job.result_blob = done.result, done.result_blob
    db.add(job)
    db.flush()
    if job.state == "queued":
        send_after_commit(db, Ticket(job.id, job.queue, job.kind, job.user_id))
    return job


def cancel(db: Session, *which: ColumnElement[bool]) -> None:
    """Cancel unfinished jobs. A running handler stops at its next progress report."""
    unfinished = and_(Job.state.in_(UNFINISHED), *which)
    if _hold_owners(db, unfinished):
        end(db, update(Job).where(unfinished).values(state="cancelled", stage="Cancelled"))


def end(db: Session, ending: Update) -> int:
    """Run an update that ends jobs, queue their sequels, and say how many ended."""
    owners = (Job.project_id, Job.dataset_id, Job.experiment_id, Job.user_id)
    ended = db.execute(ending.values(finished_at=Now()).returning(Job.sequel, *owners)).all()
    for sequel, *ids in ended:
        if sequel:
            submit(db, Job(**sequel, **{c.key: id for c, id in zip(owners, ids, strict=True)}))
    return len(ended)


def waiting(db: Session) -> list[Ticket]:
    queued = select(*_TICKET).filter_by(state="queued").order_by(Job.created_at)
    return [Ticket(*row) for row in db.execute(queued)]


def recover(db: Session, max_attempts: int, which: ColumnElement[bool] | None = None) -> None:
    """Queue again the jobs whose leases have ended, or those whose workers are known to be gone."""
    lost = (Job.state == "running") & (Job.due_at < Now() if which is None else which)
    hopeless = lost & (Job.attempt >= max_attempts)
    if _hold_owners(db, hopeless):
        failed = update(Job).where(hopeless)
        end(db, failed.values(state="failed", stage="Failed", error=_ABANDONED))
    release(db, lost & (Job.attempt < max_attempts))


def release(db: Session, which: ColumnElement[bool]) -> None:
    """Put running jobs back in the queue."""
    running = select(Job.id).where(Job.state == "running", which)
    # Whoever holds a job's row is ending it, or is another reaper.
    free = running.with_for_update(key_share=True, skip_locked=True).correlate(None)
    requeued = update(Job).where(Job.id.in_(free))
    requeued = requeued.values(state="queued", progress=0, stage="Waiting for a worker")
    for _, *ticket in sorted(db.execute(requeued.returning(Job.created_at, *_TICKET))):
        send_after_commit(db, Ticket(*ticket))


def _hold_owners(db: Session, which: ColumnElement[bool]) -> bool:
    """Lock what these jobs belong to, ahead of ending them, and say whether there are any."""
    owners = select(Job.dataset_id, Job.experiment_id).where(which).distinct()
    found = db.execute(owners.order_by(Job.dataset_id, Job.experiment_id)).all()
    for dataset_id, experiment_id in found:
        locks.hold(db, dataset_id, experiment_id)
    return bool(found)
