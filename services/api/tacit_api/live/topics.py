"""What has changed in a project, found by comparing a few columns from one poll to the next.

Writers need not announce anything, so no change can be forgotten or arrive out of order.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial
from typing import Any, TypeAlias

from sqlalchemy import Select, bindparam, func, select
from sqlalchemy.orm import Session

from tacit_store.tables.base import InProject
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.experiments import Experiment
from tacit_store.tables.findings import Finding
from tacit_store.tables.jobs import UNFINISHED, Job
from tacit_store.tables.people import Membership, Project
from tacit_store.tables.studies import Study

Topics: TypeAlias = dict[str, set[Hashable]]
"""By topic, facts that differ after any change to it."""

_IDS = bindparam("ids", expanding=True, type_=Project.id.type)


def _of(table: type[InProject], *columns: Any) -> Select[*tuple[Any, ...]]:
    return select(table.project_id, table.id, *columns).where(table.project_id.in_(_IDS))


_LATEST_JOB = select(func.max(Job.created_at)).where(Job.project_id == Project.id)
_PROJECTS = select(Project.id, Project.name, _LATEST_JOB.scalar_subquery()).where(
    Project.id.in_(_IDS)
)
_MEMBERS = select(Membership.project_id, Membership.user_id, Membership.role).where(
    Membership.project_id.in_(_IDS)
)
_DATASETS = _of(Dataset, Dataset.kind, Dataset.name, Dataset.n_rows)
_STUDIES = _of(Study, Study.version)
# Whatever changes labels, models, sweeps or word lists takes the lock that sets this time.
_EXPERIMENTS = _of(Experiment, Experiment.name, Experiment.updated_at)
_FINDINGS = _of(Finding, Finding.name, Finding.note)
# Of all projects: they are few, and an index on the project would lead through finished ones.
_UNFINISHED = select(
    Job.project_id, Job.experiment_id, Job.id, Job.state, Job.stage, Job.progress
).where(Job.state.in_(UNFINISHED))


def topics_of(db: Session, project_ids: list[str]) -> dict[str, Topics]:
    read = partial(db.connection().execute, parameters={"ids": project_ids})
    found: dict[str, Topics] = defaultdict(lambda: defaultdict(set))
    for project, *member in read(_MEMBERS):
        found[project]["project"].add(tuple(member))
    for project, id, kind, *facts in read(_DATASETS):
        found[project]["tables" if kind == "table" else "corpora"].add((id, *facts))
    for project, id, version in read(_STUDIES):
        found[project]["studies"].add((id, version))
        found[project][f"study:{id}"].add(version)
    for project, id, name, updated_at in read(_EXPERIMENTS):
        found[project]["experiments"].add((id, name))
        found[project][f"experiment:{id}"].add(updated_at)
    for project, *finding in read(_FINDINGS):
        found[project]["findings"].add(tuple(finding))
    for project, experiment_id, *job in read(_UNFINISHED):
        found[project]["jobs"].add(tuple(job))
        if experiment_id:
            found[project][f"experiment:{experiment_id}"].add(tuple(job))
    projects = read(_PROJECTS).all()
    for project, name, latest_job in projects:
        found[project]["project"].add(name)
        found[project]["jobs"].add(latest_job)
    return {project: dict(found[project]) for project, *_ in projects}


def changed(before: Topics, after: Topics) -> list[str]:
    return sorted(topic for topic in before | after if before.get(topic) != after.get(topic))
