"""The requester's side of the job queue: submit, cancel, and bring lost jobs back."""

from sqlalchemy import ColumnElement, Update, select, update
from sqlalchemy.orm import Session

from tacit_store.clock import Now
from tacit_store.delivery import Ticket
from tacit_store.store import send_after_commit
from tacit_store.tables.jobs import UNFINISHED, Job

RESEND_SECONDS = 30
"""How long a queued job waits before its id is presumed lost."""

_ABANDONED = {
    "title": "The worker stopped",
    "status": 500,
    "detail": "Every worker that took this job stopped in the middle of it, most likely for "
    "lack of memory. Try fewer rows or columns, or give the workers more memory.",
}


def submit(db: Session, job: Job) -> Job:
    """Queue a job, or finish it at once with the stored result of an equal one."""
    if job.supersede_key:
        cancel(db, Job.user_id == job.user_id, Job.supersede_key == job.supersede_key)
    equal = select(Job).filter_by(
        project_id=job.project_id, fingerprint=job.fingerprint, state="succeeded"
    )
    if job.fingerprint and (done := db.scalar(equal.limit(1))):
        job.state, job.progress, job.stage, job.finished_at = "succeeded", 1, "Done", Now()
        job.result, job.result_blob = done.result, done.result_blob
    else:
        job.due_at = Now() + RESEND_SECONDS
    db.add(job)
    db.flush()
    if job.state == "queued":
        send_after_commit(db, Ticket(job.id, job.queue, job.kind))
    return job


def cancel(db: Session, *which: ColumnElement[bool]) -> None:
    """Cancel unfinished jobs. A running handler stops at its next progress report."""
    unfinished = update(Job).where(Job.state.in_(UNFINISHED), *which)
    end(db, unfinished.values(state="cancelled", stage="Cancelled"))


def end(db: Session, ending: Update) -> int:
    """Run an update that ends jobs, queue their sequels, and say how many ended."""
    owners = (Job.project_id, Job.dataset_id, Job.experiment_id, Job.user_id)
    ended = db.execute(ending.values(finished_at=Now()).returning(Job.sequel, *owners)).all()
    for sequel, *ids in ended:
        if sequel:
            submit(db, Job(**sequel, **{c.key: id for c, id in zip(owners, ids, strict=True)}))
    return len(ended)


def recover(db: Session, max_attempts: int, which: ColumnElement[bool] | None = None) -> None:
    """Queue and send again the jobs that are overdue, or those that are known to be lost."""
    lost = update(Job).where(
        Job.state.in_(UNFINISHED), Job.due_at < Now() if which is None else which
    )
    hopeless = lost.where(Job.attempt >= max_attempts)
    end(db, hopeless.values(state="failed", stage="Failed", error=_ABANDONED))
    requeued = lost.values(
        state="queued", progress=0, stage="Waiting for a worker", due_at=Now() + RESEND_SECONDS
    )
    found = db.execute(requeued.returning(Job.created_at, Job.id, Job.queue, Job.kind))
    for _, job_id, queue, kind in sorted(found):
        send_after_commit(db, Ticket(job_id, queue, kind))
