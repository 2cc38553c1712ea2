import platform
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import TypeVar

from pydantic import JsonValue

from tacit_api.dependencies import Caller
from tacit_api.findings.schemas import NewFinding, Section
from tacit_api.jobs.service import find_job
from tacit_api.problems import conflict
from tacit_api.uploads.service import put_bytes
from tacit_engine.jobs import JobParams
from tacit_store.tables.base import Json
from tacit_store.tables.experiments import Experiment
from tacit_store.tables.findings import Figure, Finding
from tacit_store.tables.studies import Study

Params = TypeVar("Params", bound=JobParams)

_PACKAGES = ("tacit-workbench", "numpy", "scipy", "numba", "torch", "scikit-learn", "shap")


@dataclass(frozen=True)
class Facts:
    """What the server itself knows of a view."""

    sections: list[Section]
    state: dict[str, JsonValue]


def save(me: Caller, source: Study | Experiment, wanted: NewFinding, facts: Facts) -> Finding:
    finding = Finding(
        project_id=source.project_id,
        study_id=source.id if isinstance(source, Study) else None,
        experiment_id=source.id if isinstance(source, Experiment) else None,
        source=source.name,
        name=wanted.name,
        note=wanted.note,
        author=me.user.name,
        state=facts.state | wanted.state,
        sections=[each.model_dump(mode="json") for each in (*wanted.sections, *facts.sections)],
        versions=_versions(),
    )
    for position, figure in enumerate(wanted.figures):
        blob = put_bytes(me, source.project_id, figure.png)
        finding.figures.append(
            Figure(project_id=source.project_id, position=position, title=figure.title, blob=blob)
        )
    me.db.add(finding)
    me.db.flush()
    return finding


def finished(
    me: Caller, source: Study | Experiment, job_id: str, kind: type[Params]
) -> tuple[Params, Json]:
    """The parameters and the result of a job on the source's data."""
    job, params = find_job(me, job_id, kind)
    if job.dataset_id != source.dataset_id:
        raise conflict(f"That {job.kind} job is not about “{source.name}”.")
    if job.result is None:
        raise conflict(f"That {job.kind} job has no result, since its state is “{job.state}”.")
    return params, job.result


@cache
def _versions() -> dict[str, str]:
    return {name: version(name) for name in _PACKAGES} | {"python": platform.python_version()}
