"""Predict each row's class from its neighbours' classes, and test that against shuffled labels."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tacit_engine.arrays import Codes, Doubles, Floats

NEIGHBOURS = 15
PERMUTATIONS = 199
SIGNIFICANCE = 0.01
_TIE_BREAK = 1e-3
"""Each neighbour weighs this much less than the one before, so a tie goes to the nearer rows."""


@dataclass(frozen=True)
class Vote:
    score: float
    chance: float
    p_value: float

    @property
    def significant(self) -> bool:
        return self.p_value <= SIGNIFICANCE


def squared_distances(points: Floats) -> Floats:
    """Rows × rows, with infinity on the diagonal so that no row is its own neighbour."""
    # With the largest value at 1, no square overflows or vanishes.
    points = points / max(np.abs(points).max(), np.finfo(np.float32).tiny)
    distances = points @ points.T
    norms = distances.diagonal().copy()
    distances *= -2
    distances += norms
    distances += norms[:, None]
    np.fill_diagonal(distances, np.inf)
    return distances


def neighbour_graph(distances: Floats) -> csr_array:
    """Rows × rows: the weight of each row's nearest neighbours in its vote.

    Few rows get fewer neighbours, since a vote of nearly all of them would be the same everywhere.
    """
    rows = len(distances)
    count = min(NEIGHBOURS, max(1, rows // 3))
    nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
    by_distance = np.argsort(np.take_along_axis(distances, nearest, axis=1), axis=1)
    nearest = np.take_along_axis(nearest, by_distance, axis=1)
    weights = np.tile(1 - _TIE_BREAK * np.arange(count, dtype=np.float32), rows)
    return csr_array((weights, nearest.ravel(), np.arange(rows + 1) * count), shape=(rows, rows))


def hold_vote(graph: csr_array, labels: Codes, rng: np.random.Generator) -> Vote:
    """The vote's balanced accuracy, and how often shuffled labels do as well on the same graph."""
    labellings = np.repeat(labels[:, None], 1 + PERMUTATIONS, axis=1)
    rng.permuted(labellings[:, 1:], axis=0, out=labellings[:, 1:])
    scores = balanced_accuracies(graph, labellings)
    true, shuffled = scores[0], scores[1:]
    as_good = np.count_nonzero(shuffled >= true - 1e-9)
    return Vote(float(true), float(shuffled.mean()), (1 + as_good) / (1 + PERMUTATIONS))


def balanced_accuracies(graph: csr_array, labellings: Codes) -> Doubles:
    """A score for each column of `labellings`, which are all orderings of the same labels.

    A neighbour's vote is divided by the size of its class, so a large class cannot win by size.
    """
    sizes = np.bincount(labellings[:, 0])
    most = np.zeros(labellings.shape, np.float32)
    winner = np.zeros_like(labellings)
    for label in np.flatnonzero(sizes):
        votes = graph @ ((labellings == label) * np.float32(1 / sizes[label]))
        np.putmask(winner, votes > most, label)
        np.maximum(most, votes, out=most)
    recall_sums = ((winner == labellings) / sizes[labellings]).sum(axis=0)
    return np.asarray(recall_sums / np.count_nonzero(sizes), np.float64)
