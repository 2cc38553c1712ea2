"""A view is a `project` job. Its parameters fix the study as it was, for all that follows."""

from typing import Any, TypeVar

import numpy as np

from tacit_api.dependencies import Caller
from tacit_api.jobs.service import find_job, result_blob, submit
from tacit_api.problems import STALE, conflict
from tacit_api.tables.service import data_key, positions
from tacit_api.views.schemas import Comparison, NewExport, NewView
from tacit_engine.jobs import (
    EmbedParams,
    ExplainParams,
    ExportParams,
    JobParams,
    ProjectParams,
    SketchParams,
)
from tacit_engine.knowledge.tree import label_rows
from tacit_engine.projection.methods import check_rows
from tacit_engine.row_set import RowSet
from tacit_store.tables.jobs import Job
from tacit_store.tables.studies import Study

Params = TypeVar("Params", bound=JobParams)


def snapshot(study: Study, version: int | None) -> dict[str, Any]:
    """What every job on a study depends on."""
    if version not in (None, study.version):
        raise conflict(STALE)
    settings = {name: getattr(study, name) for name in ("features", "scaling", "tree")}
    return settings | {"table": data_key(study.dataset)}


def project(me: Caller, study: Study, wanted: NewView) -> Job:
    params = (SketchParams if wanted.sketch else ProjectParams).model_validate(
        snapshot(study, wanted.version)
        | {"attributes": study.attributes, "width": study.width}
        | wanted.model_dump(include={"clr", "method", "seed"})
    )
    check_rows(params.method, len(label_rows(params.tree, me.blobs.table(params.table)).rows))
    return submit(me, study.dataset, params, wanted.supersede_key)


def follow_up(
    me: Caller,
    view_id: str,
    kind: type[JobParams],
    supersede_key: str | None = None,
    **more: object,
) -> Job:
    """Start a job that takes its parameters from a view, which need not have finished."""
    job, view = find_job(me, view_id, ProjectParams)
    return submit(me, job, derived(view, kind, **more), supersede_key)


def explain(me: Caller, view_id: str, wanted: Comparison) -> Job:
    job, view = find_job(me, view_id, ProjectParams)
    table = me.blobs.table(view.table)
    a = positions(wanted.rows_a, table)
    if wanted.rows_b is None:
        shown = label_rows(view.tree, table).rows
        b = shown[~np.isin(shown, a, kind="table")]
    else:
        b = positions(wanted.rows_b, table)
    groups = {"a": RowSet.of(a), "b": RowSet.of(b), "against_rest": wanted.rows_b is None}
    return submit(me, job, derived(view, ExplainParams, **groups), wanted.supersede_key)


def export(me: Caller, view_id: str, wanted: NewExport) -> Job:
    job, view = find_job(me, view_id, ProjectParams)
    table = me.blobs.table(view.table)
    params = ExportParams(
        view=derived(view, EmbedParams),
        points=result_blob(job),
        rows=None if wanted.rows is None else RowSet.of(positions(wanted.rows, table)),
        embedding=wanted.embedding,
    )
    return submit(me, job, params)


def derived(view: ProjectParams, kind: type[Params], **more: object) -> Params:
    shared = {name: value for name, value in view if name in kind.model_fields}
    return kind.model_validate(shared | more)
