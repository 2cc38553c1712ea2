import hashlib
from importlib.metadata import version
from typing import TypeVar

from fastapi import HTTPException

from tacit_api.dependencies import Caller
from tacit_api.problems import conflict
from tacit_engine.jobs import JobParams
from tacit_store import queue
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.jobs import Job

Params = TypeVar("Params", bound=JobParams)

_VERSION = version("tacit-workbench")


def submit(
    me: Caller, about: Dataset | Job, params: JobParams, supersede_key: str | None = None
) -> Job:
    """Start a job on a table, or on the table that another job worked on."""
    job = Job(
        project_id=about.project_id,
        dataset_id=about.dataset_id if isinstance(about, Job) else about.id,
        user_id=me.user_id,
        kind=params.kind,
        queue=params.queue,
        params=params.model_dump(mode="json"),
        fingerprint=_fingerprint(params),
        supersede_key=supersede_key,
    )
    return queue.submit(me.db, job)


def find_job(me: Caller, job_id: str, *kinds: type[Params]) -> tuple[Job, Params]:
    job = me.find(Job, job_id)
    for kind in kinds:
        if job.kind == kind.kind:
            return job, kind.model_validate(job.params)
    raise HTTPException(404, f"That id belongs to a job of another kind: {job.kind}.")


def result_blob(job: Job) -> str:
    if job.result_blob is None:
        raise conflict(f"There is no result, since the job's state is “{job.state}”.")
    return job.result_blob


def _fingerprint(params: JobParams) -> str | None:
    if (identity := params.identity()) is None:
        return None
    # Another version's engine may give another result.
    text = f"{_VERSION} {params.kind} {identity.model_dump_json()}"
    return hashlib.sha256(text.encode()).hexdigest()
