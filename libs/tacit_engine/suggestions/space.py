"""Rows as points in feature space, where no label has moved them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
from sklearn.utils.extmath import randomized_svd

from tacit_engine.arrays import Codes, Floats, Rows
from tacit_engine.knowledge.evidence import MAX_SAMPLE
from tacit_engine.knowledge.neighbour_vote import neighbour_count
from tacit_engine.network.twins import first_twins
from tacit_engine.progress import Progress, silent
from tacit_engine.projection.neighbours import EXACT_POINTS, nearest_neighbours
from tacit_engine.tables.features import Scaling, feature_matrix

COMPONENTS = 64
"""Many rows of more features than this are searched in their leading principal components."""


@dataclass(frozen=True)
class Neighbourhoods:
    """Identical rows share a *place*, so that a row's copies never count as its neighbours."""

    rows: Rows
    place: Codes
    """For each of `rows`."""
    first: Codes
    """For each place, the position in `rows` of its first row."""
    nearest: Codes
    """Places × neighbours: the nearest other places, nearest first."""
    notes: tuple[str, ...]

    @classmethod
    def of(
        cls,
        table: pa.Table,
        features: Sequence[str],
        scaling: Scaling,
        rows: Rows,
        seed: int,
        progress: Progress = silent,
    ) -> Self:
        progress(0, "Preparing the features")
        rng = np.random.default_rng(seed)
        points = feature_matrix(table, features, rows, scaling)
        first, place = np.unique(first_twins(points), return_inverse=True)
        # With the largest value at 1, no square overflows or vanishes.
        points /= max(points.max(), -points.min()) or 1
        notes: tuple[str, ...] = ()
        if len(first) > EXACT_POINTS:
            points = leading_components(points, COMPONENTS, rng)
            notes = (f"Among {len(first):,} distinct rows, neighbours are found approximately.",)
        nearest = np.empty((1, 0), np.int32)
        if len(first) > 1:
            distinct = np.ascontiguousarray(points[first])
            nearest = nearest_neighbours(
                distinct, neighbour_count(len(first)), rng, progress
            ).indices
        return cls(rows, place.astype(np.int32), first, nearest, notes)

    def neighbouring_rows(self) -> Codes:
        """Rows × neighbours, with each neighbouring place named by its first row."""
        return self.rows[self.first].astype(np.int32)[self.nearest][self.place]


def leading_components(centred: Floats, count: int, rng: np.random.Generator) -> Floats:
    """The points on at most `count` principal axes, which are those of a sample."""
    if centred.shape[1] <= count:
        return centred
    sample = centred[some_of(len(centred), rng)]
    axes: Floats = randomized_svd(sample, count, n_iter=2, random_state=0)[2]
    return centred @ axes.T


def some_of(count: int, rng: np.random.Generator, most: int = MAX_SAMPLE) -> Rows:
    """A random sample of the positions below `count`, or all of them if they are few."""
    return np.sort(rng.choice(count, min(count, most), replace=False))
