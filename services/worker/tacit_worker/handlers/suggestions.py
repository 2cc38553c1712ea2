"""Answer a study's questions, keeping what the next one can reuse."""

import hashlib

import numpy as np
import pyarrow as pa
from cachetools import LRUCache

from tacit_engine.arrays import Floats, Rows
from tacit_engine.jobs import StudyParams
from tacit_engine.knowledge.conditions import conditions_of
from tacit_engine.knowledge.evidence import weigh_evidence
from tacit_engine.knowledge.tree import label_rows, rows_reaching
from tacit_engine.knowledge.verdicts import Evidence
from tacit_engine.progress import Progress, portion
from tacit_engine.suggestions import splits
from tacit_engine.suggestions.clusters import find_clusters
from tacit_engine.suggestions.counterexamples import find_counterexamples
from tacit_engine.suggestions.jobs import (
    ClustersParams,
    CounterexamplesParams,
    SplitsParams,
    TrustParams,
)
from tacit_engine.suggestions.space import Neighbourhoods
from tacit_engine.suggestions.trust import measure_trust
from tacit_engine.suggestions.warmup import warm_up as warm_up
from tacit_worker.work import Outcome, Work

_spaces: LRUCache[tuple[object, ...], Neighbourhoods] = LRUCache(2)
_verdicts: LRUCache[tuple[object, ...], Evidence] = LRUCache(16)


def suggest_splits(params: SplitsParams, work: Work) -> Outcome:
    table = work.blobs.table(params.table)
    rows = rows_reaching(params.tree, table, params.node)
    return Outcome(
        splits.suggest_splits(
            table,
            params.features,
            params.scaling,
            rows,
            params.attributes,
            params.seed,
            work.progress,
        )
    )


def counterexamples(params: CounterexamplesParams, work: Work) -> Outcome:
    table = work.blobs.table(params.table)
    rows = label_rows(params.tree, table).rows
    return Outcome(
        find_counterexamples(
            table,
            params.features,
            params.tree,
            _evidence(params, table, portion(work.progress, 0, 0.1)),
            lambda: _space(params, table, rows, portion(work.progress, 0.1, 0.7)),
            params.limit,
            params.seed,
            portion(work.progress, 0.7, 1),
        )
    )


def clusters(params: ClustersParams, work: Work) -> Outcome:
    table, points = work.blobs.table(params.table), work.blobs.table(params.points)
    found, members = find_clusters(
        table,
        params.features,
        params.scaling,
        params.tree,
        _evidence(params, table, portion(work.progress, 0, 0.3)),
        conditions_of(table, params.tree, params.attributes),
        _positions(points),
        params.seed,
        portion(work.progress, 0.3, 1),
    )
    return Outcome(
        found, work.blobs.put_table(pa.table({"row": points["row"], "cluster": members}))
    )


def trust(params: TrustParams, work: Work) -> Outcome:
    table, points = work.blobs.table(params.table), work.blobs.table(params.points)
    rows = points["row"].to_numpy().astype(np.int64)
    space = _space(params, table, rows, portion(work.progress, 0, 0.8))
    verdict, kept = measure_trust(space, _positions(points), params.seed)
    nearest = space.neighbouring_rows()
    offsets = np.arange(len(nearest) + 1) * nearest.shape[1]
    neighbours = pa.ListArray.from_arrays(offsets, nearest.ravel())
    columns = {"row": points["row"], "kept": kept, "neighbours": neighbours}
    return Outcome(verdict, work.blobs.put_table(pa.table(columns)))


def _positions(points: pa.Table) -> Floats:
    return np.column_stack([points["x"], points["y"]])


def _evidence(params: StudyParams, table: pa.Table, progress: Progress) -> Evidence:
    """It is the same for every position of the slider."""
    inputs = params.features, params.scaling, params.tree, params.seed
    if (key := (params.table, *inputs)) not in _verdicts:
        _verdicts[key] = weigh_evidence(table, *inputs, progress)
    return _verdicts[key]


def _space(params: StudyParams, table: pa.Table, rows: Rows, progress: Progress) -> Neighbourhoods:
    """It is the same for every tree that keeps the same rows."""
    features, scaling, seed = params.features, params.scaling, params.seed
    key = params.table, features, scaling, seed, hashlib.sha256(rows.data).digest()
    if key not in _spaces:
        _spaces[key] = Neighbourhoods.of(table, features, scaling, rows, seed, progress)
    return _spaces[key]
