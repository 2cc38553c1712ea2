"""Cancel a job, or run it again. A viewer can do neither to work that others would see."""

from collections.abc import Sequence

from sqlalchemy import select

from tacit_api.dependencies import Caller
from tacit_api.problems import conflict
from tacit_api.quotas.service import require_room
from tacit_engine.jobs import IngestParams
from tacit_engine.words.jobs import (
    AdvanceParams,
    EvaluateParams,
    ExportVectorsParams,
    ImportVectorsParams,
    ReadCorpusParams,
    RescoreParams,
    TrainParams,
    TrialParams,
)
from tacit_store import experiments, queue
from tacit_store.tables.experiments import WordModel
from tacit_store.tables.jobs import UNFINISHED, Job
from tacit_store.tables.studies import Study

_READINGS = (IngestParams.kind, ReadCorpusParams.kind)
_ON_MODELS = (TrainParams.kind, TrialParams.kind, ImportVectorsParams.kind, RescoreParams.kind)
_REPEATED = (
    *("project_id", "dataset_id", "experiment_id"),
    *("kind", "queue", "params", "fingerprint", "sequel"),
)


def may_cancel(job: Job, user_id: str, edits: bool) -> bool:
    return job.state in UNFINISHED and _may_stop(job, user_id, edits)


def may_retry(job: Job, edits: bool, has_models: bool) -> bool:
    wanted = has_models or job.kind not in _ON_MODELS
    return job.state in ("failed", "cancelled") and wanted and (edits or _only_reads(job))


def cancel(me: Caller, job: Job) -> None:
    if job.kind == AdvanceParams.kind:
        raise conflict("That job plans an experiment's work. Pause or cancel its sweep instead.")
    if not _may_stop(job, me.user_id, edits=False):
        me.find(Job, job.id, "editor")
    queue.cancel(me.db, Job.id == job.id)


def retry(me: Caller, job: Job) -> Job:
    """Queue an equal job. It gets a row of its own, which the old one's worker cannot write to."""
    if not _only_reads(job):
        me.find(Job, job.id, "editor")
    if job.state not in ("failed", "cancelled"):
        raise conflict("Only a job that has failed or was cancelled can be retried.")
    if job.kind in _READINGS:
        _require_latest(me, job)
    models = _models_awaiting(me, job) if job.kind in _ON_MODELS else []
    again = Job(user_id=me.user_id, **{name: getattr(job, name) for name in _REPEATED})
    queue.submit(me.db, again)
    for model in models:
        model.job = again
        if not model.has_vectors:
            model.state, model.error = "queued", None
    return again


def _only_reads(job: Job) -> bool:
    """Whether its result is all that it leaves. A job that can be answered from the cache does."""
    return bool(job.fingerprint) or job.kind in (EvaluateParams.kind, ExportVectorsParams.kind)


def _may_stop(job: Job, user_id: str, edits: bool) -> bool:
    return edits or (job.user_id == user_id and _only_reads(job))


def _require_latest(me: Caller, job: Job) -> None:
    readings = select(Job.id).filter_by(dataset_id=job.dataset_id, kind=job.kind)
    if me.db.scalar(readings.where(Job.created_at > job.created_at).limit(1)):
        raise conflict("There has been a later attempt to read this file. Open it to see that one.")
    if me.db.scalar(select(Study.id).filter_by(dataset_id=job.dataset_id).limit(1)):
        raise conflict("This table has a study by now. Open the table to read it again.")


def _models_awaiting(me: Caller, job: Job) -> Sequence[WordModel]:
    assert job.experiment_id
    experiments.lock(me.db, job.experiment_id)
    models = me.db.scalars(select(WordModel).filter_by(job_id=job.id, deleted=False)).all()
    if not models:
        raise conflict("This job has been retried already, or its model has been deleted.")
    require_room(me, job.project_id, sum(model.expected_bytes for model in models))
    return models
