"""Many words' neighbours at once, on a scale that is the same for every model."""

from collections.abc import Sequence

import numpy as np

from tacit_engine.arrays import Codes, Floats, Rows
from tacit_engine.words.vectors import WordVectors, divided, rows_in
from tacit_engine.words.vocabulary import UNKNOWN

_STRIPES = 16


def shared_rows(models: Sequence[WordVectors], limit: int) -> tuple[list[str], Codes]:
    """The commonest words that all the models know, and their rows as models × words."""
    # An imported model has no counts, and its file may be in any order.
    lead = min(models, key=lambda model: (not model.vocabulary.counts.any(), len(model)))
    words = lead.vocabulary.words[: min(len(lead), 4 * limit)]
    rows = rows_in(models, words)
    kept = np.flatnonzero((rows != UNKNOWN).all(axis=0))
    for own in rows:  # “Paris” and “paris” may be one word in another model.
        kept = kept[np.sort(np.unique(own[kept], return_index=True)[1])]
    return [words[at] for at in kept[:limit]], rows[:, kept[:limit]]


class Nearness:
    """A word's cosines to a pool of words, less their mean and over their standard deviation."""

    def __init__(self, pool: Floats) -> None:
        self._pool = pool - pool.mean(axis=0)
        self._covariance = self._pool.T @ self._pool / np.float32(len(pool))

    def of(self, units: Floats) -> Floats:
        """Words × pool."""
        spreads = np.sqrt(np.abs(np.vecdot(units @ self._covariance, units)))
        return np.asarray(divided(units, spreads[:, None]) @ self._pool.T)


def best_columns(scores: Floats, count: int) -> Rows:
    """Each row's `count` highest columns, in no order, in a third of `argpartition`'s time.

    Columns are dealt into groups, and the best lie in the groups that have the highest maxima.
    """
    rows, columns = scores.shape
    groups = columns // _STRIPES
    if groups <= count:
        return np.argpartition(scores, -count, axis=1)[:, -count:]
    dealt = groups * _STRIPES
    maxima = scores[:, :dealt].reshape(rows, _STRIPES, groups).max(axis=1)
    leading = np.argpartition(maxima, -count, axis=1)[:, -count:]
    members = (leading[:, :, None] + np.arange(0, dealt, groups)).reshape(rows, -1)
    members = np.hstack([members, np.tile(np.arange(dealt, columns), (rows, 1))])
    best = np.argpartition(np.take_along_axis(scores, members, 1), -count, axis=1)[:, -count:]
    return np.take_along_axis(members, best, 1)
