"""Predict each row's class from its neighbours' classes, and test that against shuffled labels."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tacit_engine.arrays import Codes, Doubles, Floats, Rows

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


def distinct_rows(points: Floats) -> Rows:
    """One row of each set of identical ones."""
    return np.sort([*{point.tobytes(): index for index, point in enumerate(points)}.values()])


def neighbour_count(rows: int) -> int:
    """Few rows get fewer neighbours, since a vote of nearly all would be the same everywhere."""
    return min(NEIGHBOURS, max(1, rows // 3))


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
    """Rows × rows: the weight of each row's nearest neighbours in its vote."""
    count = neighbour_count(len(distances))
    nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
    by_distance = np.argsort(np.take_along_axis(distances, nearest, axis=1), axis=1)
    return graph_of(np.take_along_axis(nearest, by_distance, axis=1))


def graph_of(nearest: Rows | Codes) -> csr_array:
    """The same, from each row's neighbours, nearest first."""
    rows, count = nearest.shape
    weights = np.tile(1 - _TIE_BREAK * np.arange(count, dtype=np.float32), rows)
    return csr_array((weights, nearest.ravel(), np.arange(rows + 1) * count), shape=(rows, rows))


def mingling(graph: csr_array, labels: Codes, classes: int) -> Doubles:
    """Classes × classes: how often two neighbour each other, relative to themselves."""
    shares = np.eye(classes)[labels] / np.bincount(labels, minlength=classes).clip(1)
    links = shares.T @ (graph @ shares)
    within = links.diagonal()[:, None] + links.diagonal()
    return np.asarray((links + links.T) / np.maximum(within, 1e-12))


def hold_vote(graph: csr_array, labels: Codes, rng: np.random.Generator) -> Vote:
    """The vote's balanced accuracy, and how often shuffled labels do as well on the same graph."""
    labellings = np.repeat(labels[:, None], 1 + PERMUTATIONS, axis=1)
    rng.permuted(labellings[:, 1:], axis=0, out=labellings[:, 1:])
    scores = balanced_accuracies(graph, labellings)
    true, shuffled = scores[0], scores[1:]
    return Vote(float(true), float(shuffled.mean()), p_value(true, shuffled))


def p_value(score: float, shuffled: Doubles) -> float:
    return (1 + int(np.count_nonzero(shuffled >= score - 1e-9))) / (1 + len(shuffled))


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
