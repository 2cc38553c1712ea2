"""Where the Embedding Explorer draws a query and its words."""

from collections.abc import Mapping, Sequence

import numpy as np

from tacit_engine.arrays import Floats
from tacit_engine.errors import InputError
from tacit_engine.projection.geometry import aligned, principal_plane, standardised
from tacit_engine.words.queries.neighbours import direction, term_rows
from tacit_engine.words.queries.parsing import Query
from tacit_engine.words.queries.tsne import affinities, settle
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import UNKNOWN

MAX_WORDS = 1000
_JITTER = 1e-3
_LEAST_TO_RESUME = 0.5
"""The layout starts from the previous one when this share of its points were in it."""


def layout(
    vectors: WordVectors,
    query: Query,
    words: Sequence[str],
    previous: Mapping[str, tuple[float, float]] | None = None,
) -> Floats:
    """(Sides, then words) × 2, centred, with a root-mean-square radius of 1.

    A word that the model lacks gets NaN. `previous` is keyed by word and by `Side.label`.
    """
    if len(words) > MAX_WORDS:
        raise InputError(
            f"A query's map holds {MAX_WORDS:,} words at most, not {len(words):,}. "
            "Ask for fewer neighbours, or for the map of the whole vocabulary."
        )
    points = {
        side.label: direction(side, vectors.units(term_rows(vectors, side))) for side in query.sides
    }
    rows = vectors.rows(words)
    for word, row, unit in zip(words, rows, vectors.units(rows), strict=True):
        if row != UNKNOWN:
            points.setdefault(word, unit)

    nowhere = (np.nan, np.nan)
    before = np.array([(previous or {}).get(name, nowhere) for name in points], np.float32)
    placed = dict(zip(points, _place(np.stack(list(points.values())), before), strict=True))
    names = [*(side.label for side in query.sides), *words]
    return np.array([placed.get(name, nowhere) for name in names], np.float32)


def _place(units: Floats, before: Floats) -> Floats:
    """`before` has NaN for the points that are new."""
    if len(units) == 1:
        return np.zeros((1, 2), np.float32)
    attraction = affinities(units)
    kept = np.isfinite(before.sum(axis=1))
    resume = bool(kept.mean() >= _LEAST_TO_RESUME)
    if resume:
        start = before.copy()
        pulls = attraction[~kept][:, kept]
        start[~kept] = pulls @ before[kept] / pulls.sum(axis=1, keepdims=True)
    else:
        start = _principal_plane(units)
    # No force can part two points that start on the same spot.
    jitter = np.random.default_rng(0).normal(0, _JITTER, start.shape).astype(np.float32)
    positions = standardised(settle(attraction, standardised(start) + jitter, resume))
    # A new point's reference is the centre, where it has no say in the turn.
    return aligned(positions, np.where(kept[:, None], before, 0)) if kept.any() else positions


def _principal_plane(units: Floats) -> Floats:
    """By way of a basis of the points' own span, which is far smaller than a wide model."""
    return principal_plane(np.linalg.qr(units.T).R.T)
