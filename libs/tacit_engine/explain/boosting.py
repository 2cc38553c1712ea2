"""A small class-balanced boosted-tree classifier on binned variables.

It is gradient boosting of the logistic loss with Newton steps, as in scikit-learn's
`HistGradientBoostingClassifier`, whose cost per tree is many times the work at these sizes.
Trees are complete and stored as heaps: the children of node i are 2i + 1 and 2i + 2.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit

from tacit_engine.arrays import Codes, Doubles, Mask, Rows
from tacit_engine.explain.ranks import BINS, Binned

TREES = 30
DEPTH = 3
LEARNING_RATE = 0.3
L2_PENALTY = 1.0
MAX_LEAF_FLOOR = 20
NODES = 2 ** (DEPTH + 1) - 1
LEAF = -1
_MIN_GAIN = 1e-7
_TIE = 1e-9


class SparseBins(NamedTuple):
    """The entries outside each variable's commonest bin: all that a histogram must visit."""

    dense: Binned
    commonest: Codes
    starts: Rows
    rows: Codes
    bins: Binned


@dataclass(frozen=True)
class Forest:
    """Arrays of trees × nodes, and the model's output."""

    variable: Codes
    """What a node splits on, or `LEAF`."""
    threshold: Codes
    """Bins up to and including this one go left."""
    value: Doubles
    cover: Doubles
    """The weight of the fitted rows that reach a node."""
    log_odds: Doubles
    """Of A, for every row, whether fitted or not."""


def fit_forest(data: SparseBins, in_a: Mask, fitted: Mask) -> Forest:
    """Fit to the rows marked `fitted`, among which both groups get the same total weight."""
    size_a, size_b = np.count_nonzero(fitted & in_a), np.count_nonzero(fitted & ~in_a)
    weights = fitted * (size_a + size_b) / np.where(in_a, 2.0 * size_a, 2.0 * size_b)
    # A fixed floor of 20 rows would leave a group of a dozen no split at all.
    leaf_floor = np.clip(min(int(size_a), int(size_b)) // 4, 1, MAX_LEAF_FLOOR)
    return Forest(*_boost(data, in_a, weights, int(leaf_floor)))


def sparse_bins(binned: Binned) -> SparseBins:
    return SparseBins(binned, *_compress(binned))


@njit(cache=True, nogil=True)
def _compress(binned: Binned) -> tuple[Codes, Rows, Codes, Binned]:
    commonest = np.empty(len(binned), np.int32)
    starts = np.zeros(len(binned) + 1, np.int64)
    rows, bins = np.empty(binned.size, np.int32), np.empty(binned.size, np.uint8)
    end = 0
    for variable, line in enumerate(binned):
        commonest[variable] = np.bincount(line).argmax()
        for row, value in enumerate(line):
            rows[end], bins[end] = row, value
            end += value != commonest[variable]
        starts[variable + 1] = end
    return commonest, starts, rows[:end], bins[:end]


@njit(cache=True, nogil=True, error_model="numpy")
def _boost(
    data: SparseBins, in_a: Mask, weights: Doubles, leaf_floor: int
) -> tuple[Codes, Codes, Doubles, Doubles, Doubles]:
    n_rows = len(in_a)
    variable = np.full((TREES, NODES), LEAF, np.int32)
    threshold = np.zeros((TREES, NODES), np.int32)
    value, cover = np.zeros((TREES, NODES)), np.zeros((TREES, NODES))
    log_odds = np.zeros(n_rows)
    uses = np.zeros(len(data.dense), np.int64)
    # Each row's gradient, curvature, count and weight; a node's totals are the same four.
    terms = np.empty((n_rows, 4))
    terms[:, 2], terms[:, 3] = weights > 0, weights

    for tree in range(TREES):
        for row in range(n_rows):
            chance = 1 / (1 + np.exp(-log_odds[row]))
            terms[row, 0] = weights[row] * (in_a[row] - chance)
            terms[row, 1] = weights[row] * chance * (1 - chance)
        node_of, totals = _grow(data, terms, leaf_floor, uses, variable[tree], threshold[tree])
        value[tree] = LEARNING_RATE * totals[:, 0] / (totals[:, 1] + L2_PENALTY)
        cover[tree] = totals[:, 3]
        for row in range(n_rows):
            log_odds[row] += value[tree, node_of[row]]
    return variable, threshold, value, cover, log_odds


@njit(cache=True, nogil=True, error_model="numpy")
def _grow(
    data: SparseBins, terms: Doubles, leaf_floor: int, uses: Rows, variable: Codes, threshold: Codes
) -> tuple[Binned, Doubles]:
    """Fill in one tree's splits, level by level. Returns the rows' leaves and the nodes' totals."""
    node_of = np.zeros(len(terms), np.uint8)
    totals = np.zeros((NODES, 4))
    for row in range(len(terms)):
        for term in range(4):
            totals[0, term] += terms[row, term]
    for level in range(DEPTH):
        _split_level(data, terms, node_of, totals, level, leaf_floor, uses, variable, threshold)
        for row in range(len(terms)):
            node = node_of[row]
            if variable[node] != LEAF:
                child = 2 * node + 1 + (data.dense[variable[node], row] > threshold[node])
                node_of[row] = child
                for term in range(4):
                    totals[child, term] += terms[row, term]
    return node_of, totals


@njit(cache=True, nogil=True, error_model="numpy")
def _split_level(
    data: SparseBins,
    terms: Doubles,
    node_of: Binned,
    totals: Doubles,
    level: int,
    leaf_floor: int,
    uses: Rows,
    variable: Codes,
    threshold: Codes,
) -> None:
    """Find the best split of every node on a level, in one pass over each variable."""
    nodes = [n for n in range(2**level - 1, 2 ** (level + 1) - 1) if totals[n, 2] >= 2 * leaf_floor]
    if not nodes:
        return
    best = np.full(NODES, _MIN_GAIN)
    histogram = np.zeros((NODES // 2, BINS, 4))
    for candidate in range(len(data.dense)):
        histogram[nodes[0] : nodes[-1] + 1] = 0
        entries = slice(data.starts[candidate], data.starts[candidate + 1])
        rows, bins = data.rows[entries], data.bins[entries]
        for entry, row in enumerate(rows):
            node, bin_ = node_of[row], bins[entry]
            for term in range(4):
                histogram[node, bin_, term] += terms[row, term]
        for node in nodes:
            gain, cut = _best_cut(
                histogram[node], totals[node], data.commonest[candidate], leaf_floor
            )
            # Variables that split equally well take turns, so that they share the credit.
            is_due = variable[node] != LEAF and uses[candidate] < uses[variable[node]]
            if gain > best[node] * (1 - _TIE if is_due else 1 + _TIE):
                best[node], variable[node], threshold[node] = gain, candidate, cut
    for node in nodes:
        if variable[node] != LEAF:
            uses[variable[node]] += 1


@njit(cache=True, nogil=True, error_model="numpy", inline="always")
def _best_cut(
    histogram: Doubles, total: Doubles, commonest: int, leaf_floor: int
) -> tuple[float, int]:
    """The largest gain and its threshold.

    The histogram lacks the commonest bin, so sums run towards it from either end.
    """
    best, best_cut = 0.0, 0
    unsplit = total[0] ** 2 / (total[1] + L2_PENALTY)
    for first, step in ((0, 1), (BINS - 1, -1)):
        gradient = curvature = count = 0.0
        for bin_ in range(first, commonest, step):
            if histogram[bin_, 2] == 0:
                continue
            gradient += histogram[bin_, 0]
            curvature += histogram[bin_, 1]
            count += histogram[bin_, 2]
            if leaf_floor <= count <= total[2] - leaf_floor:
                near = gradient**2 / (curvature + L2_PENALTY)
                far = (total[0] - gradient) ** 2 / (total[1] - curvature + L2_PENALTY)
                if near + far - unsplit > best:
                    best, best_cut = near + far - unsplit, bin_ if step > 0 else bin_ - 1
    return best, best_cut
