from bisect import bisect_left

from fastapi import HTTPException

from tacit_api.dependencies import Caller
from tacit_api.jobs.service import find_job, result_blob, submit
from tacit_api.studies import service as studies
from tacit_api.studies.schemas import StudyOut
from tacit_api.suggestions.schemas import CounterexamplesRequest, LassoEdit, SplitsRequest
from tacit_api.tables.service import data_of, positions
from tacit_api.views.service import derived, snapshot
from tacit_engine.jobs import ProjectParams
from tacit_engine.knowledge.editing import draw_class
from tacit_engine.suggestions.jobs import (
    ClustersParams,
    CounterexamplesParams,
    SplitsParams,
    TrustParams,
)
from tacit_engine.tables.columns import column_of
from tacit_store.tables.jobs import Job
from tacit_store.tables.studies import Study

_SEED = 0
"""That of a view by default, so that both rest on the same evidence."""


def suggest_splits(me: Caller, study: Study, node_id: int, wanted: SplitsRequest) -> Job:
    attributes = study.attributes if wanted.attributes is None else wanted.attributes
    table = data_of(me, study.dataset)
    for name in attributes:
        column_of(table, name)
    params = SplitsParams(
        **snapshot(study, wanted.version),
        seed=_SEED,
        node=studies.tree_of(study).find(node_id).id,
        attributes=tuple(dict.fromkeys(attributes)),
    )
    return submit(me, study.dataset, params, wanted.supersede_key)


def find_counterexamples(me: Caller, study: Study, wanted: CounterexamplesRequest) -> Job:
    params = CounterexamplesParams(
        **snapshot(study, wanted.version), seed=_SEED, limit=wanted.limit
    )
    return submit(me, study.dataset, params, wanted.supersede_key)


def inspect_picture(
    me: Caller, view_id: str, kind: type[ClustersParams | TrustParams], supersede_key: str | None
) -> Job:
    job, view = find_job(me, view_id, ProjectParams)
    return submit(me, job, derived(view, kind, points=result_blob(job)), supersede_key)


def true_neighbours(me: Caller, job_id: str, row: int) -> list[int]:
    job, _ = find_job(me, job_id, TrustParams)
    points = me.blobs.table(result_blob(job))
    rows = points["row"].to_numpy()
    position = bisect_left(rows, row, key=int)
    if position == len(rows) or int(rows[position]) != row:
        raise HTTPException(404, f"Row {row} is not in this picture.")
    return list(points["neighbours"][position].as_py())


def draw(me: Caller, study: Study, edit: LassoEdit) -> StudyOut:
    table = data_of(me, study.dataset)
    tree = draw_class(studies.tree_of(study), table, positions(edit.rows, table), edit.name)
    return studies.save(me, study, tree)
