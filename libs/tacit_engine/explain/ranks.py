"""One sort of each variable gives both its bins for the trees and its effect size."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.special import ndtri

from tacit_engine.arrays import Doubles, Mask, Rows

Binned: TypeAlias = NDArray[np.uint8]
"""Variables × rows: each value's bin, in rising order of value. Bin 0 is for missing values."""

BINS = 32
_SIGNIFICANCE = 0.01


@dataclass(frozen=True)
class Contrast:
    """Each variable in A and in B. Arrays of two columns hold A's figure, then B's."""

    binned: Binned
    effect: Doubles
    """Cliff's delta among the values that are present; 0 when a group has none."""
    median: Doubles
    mean: Doubles
    missing: Doubles
    """The share of rows that have no value."""


def contrast(values: Doubles, in_a: Mask) -> Contrast:
    """Compare the groups on each line of a variables × rows matrix, in which NaN is missing."""
    # NumPy's vectorised sort gives way to a slow one when it meets NaN.
    order = np.argsort(np.fmin(values, np.inf), axis=1)
    binned = np.zeros(values.shape, np.uint8)
    effect = np.zeros(len(values))
    median, mean, missing = np.full((3, len(values), 2), np.nan)
    _scan(values, order, np.where(in_a, 0, 1), binned, effect, median, mean, missing)
    return Contrast(binned, effect, median, mean, missing)


def beyond_chance(effects: Doubles, size_a: Doubles | int, size_b: Doubles | int) -> Mask:
    """Which of many Cliff's deltas pass the Mann-Whitney test, with Bonferroni's correction."""
    threshold = ndtri(_SIGNIFICANCE / 2 / len(effects))
    return np.asarray(effects**2 * 3 * size_a * size_b >= threshold**2 * (size_a + size_b + 1))


@njit(cache=True, nogil=True)
def _scan(
    values: Doubles,
    order: Rows,
    group: Rows,
    binned: Binned,
    effect: Doubles,
    median: Doubles,
    mean: Doubles,
    missing: Doubles,
) -> None:
    sizes = np.bincount(group)
    ascending = np.empty((2, len(group)))
    for variable in range(len(values)):
        line, rows = values[variable], order[variable]
        counts = np.zeros(2, np.int64)
        for row in rows:
            if not np.isnan(line[row]):
                ascending[group[row], counts[group[row]]] = line[row]
                counts[group[row]] += 1
        for side in range(2):
            present = ascending[side, : counts[side]]
            missing[variable, side] = 1 - len(present) / sizes[side]
            if len(present):
                middle = len(present) // 2
                median[variable, side] = present[middle] / 2 + present[-1 - middle] / 2
                # Measured from the lowest value, a constant's mean has no rounding error.
                mean[variable, side] = present[0] + ((present - present[0]) / len(present)).sum()
        wins = _bin_and_count_wins(line, rows[: counts.sum()], group, sizes, binned[variable])
        if counts.min() > 0:
            effect[variable] = 2 * wins / (counts[0] * counts[1]) - 1


@njit(cache=True, nogil=True)
def _bin_and_count_wins(line: Doubles, rows: Rows, group: Rows, sizes: Rows, bins: Binned) -> float:
    """Bin one variable, and count the pairs in which A's value is the larger (a tie is half).

    `rows` is in rising order of value. Both groups weigh the same in the bins, so that a small
    group is not lost in one bin, and equal values always share a bin.
    """
    weight_a, weight_b = 0.5 / sizes[0], 0.5 / sizes[1]
    wins, b_below = 0.0, 0
    current, held, remaining = 1, 0.0, 1.0
    start = 0
    while start < len(rows):
        end, tied_b = start, 0
        while end < len(rows) and line[rows[end]] == line[rows[start]]:
            tied_b += group[rows[end]]
            end += 1
        tied_a = end - start - tied_b
        wins += tied_a * (b_below + tied_b / 2)
        b_below += tied_b

        weight = tied_a * weight_a + tied_b * weight_b
        if held > 0 and current < BINS - 1 and (held + weight / 2) * (BINS - current) > remaining:
            current, held, remaining = current + 1, 0.0, remaining - held
        held += weight
        for position in range(start, end):
            bins[rows[position]] = current
        start = end
    return wins
