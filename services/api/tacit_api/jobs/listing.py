"""A project's jobs as the jobs page shows them, and the workers that run them."""

from collections import Counter, defaultdict
from collections.abc import Collection

from sqlalchemy import func, or_, select
from sqlalchemy.orm import defer

from tacit_api.dependencies import Caller
from tacit_api.jobs.control import may_cancel, may_retry
from tacit_api.jobs.schemas import JobEntry, WorkerOut
from tacit_engine.words.jobs import AdvanceParams
from tacit_store import workers
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.experiments import Experiment, WordModel
from tacit_store.tables.jobs import Job, JobState, Worker
from tacit_store.tables.people import Project, User

_AS_STORED = (
    *("id", "kind", "state", "progress", "stage", "error", "attempt", "worker"),
    *("experiment_id", "created_at", "started_at", "finished_at"),
)


def jobs_of(
    me: Caller, project: Project, states: Collection[JobState], limit: int, offset: int
) -> list[JobEntry]:
    listed = (
        select(Job, User.name, Dataset.kind, func.coalesce(Experiment.name, Dataset.name))
        .options(defer(Job.result))
        .join(User, User.id == Job.user_id)
        .join(Dataset, Dataset.id == Job.dataset_id)
        .outerjoin(Experiment, Experiment.id == Job.experiment_id)
        .where(Job.project_id == project.id, Job.state.in_(states))
        # Planning follows every change, and is of interest only when it goes wrong.
        .where(or_(Job.kind != AdvanceParams.kind, Job.state == "failed"))
    )
    page = listed.order_by(Job.created_at.desc(), Job.id).limit(limit).offset(offset)
    rows = me.db.execute(page).all()
    models = _model_names(me, [job.id for job, *_ in rows])
    edits = me.db.scalar(me.select(Project, "editor").filter_by(id=project.id)) is not None
    return [
        JobEntry(
            **{name: getattr(job, name) for name in _AS_STORED},
            user=user,
            subject=subject,
            table_id=job.dataset_id if kind == "table" else None,
            corpus_id=job.dataset_id if kind == "corpus" else None,
            models=models[job.id],
            may_cancel=may_cancel(job, me.user_id, edits),
            may_retry=may_retry(job, edits, has_models=bool(models[job.id])),
        )
        for job, user, kind, subject in rows
    ]


def _model_names(me: Caller, job_ids: list[str]) -> dict[str | None, list[str]]:
    names = defaultdict(list)
    made = select(WordModel.job_id, WordModel.name).where(WordModel.job_id.in_(job_ids))
    for job_id, name in me.db.execute(made.filter_by(deleted=False).order_by(WordModel.number)):
        names[job_id].append(name)
    return names


def workers_of(me: Caller) -> list[WorkerOut]:
    alive = set(me.db.scalars(workers.alive(me.store.settings)))
    running = Counter(me.db.scalars(select(Job.worker).filter_by(state="running")))
    return [
        WorkerOut(
            **{name: getattr(worker, name) for name in ("name", "queues", "device", "slots")},
            seen_at=worker.seen_at,
            alive=worker in alive,
            running=running[worker.name],
        )
        for worker in me.db.scalars(select(Worker).order_by(Worker.name))
    ]
