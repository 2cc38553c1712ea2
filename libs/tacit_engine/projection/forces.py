"""One epoch of the layout: every point's force, from the previous epoch's positions.

Points can therefore be moved in any order, on any number of threads, with the same result. They
are taken in batches that share their negative samples, so that every loop over a batch vectorises.
"""

from typing import NamedTuple

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.projection.kernels import kernel

LANES = 128
"""The most points in a batch."""
EDGES = 16
"""Each point is pulled along this many of its edges, the strongest."""

# Two points at distance d have similarity 1 / (1 + a·d^2b). For a `min_dist` of 0.2, UMAP's fit
# gives a = CURVE and b = 1.00, so no power has to be taken.
CURVE = np.float32(1.262)
GRAVITY = np.float32(0.002)
"""A faint pull to the origin, without which loosely tied clusters drift off and become specks."""
MOMENTUM = np.float32(0.7)
MEMORY = np.float32(0.9)
_ONE = np.float32(1)
TINY = np.float32(1e-8)


class Batches(NamedTuple):
    """Runs of consecutive points. The first axis of every array is the batch."""

    starts: Codes
    sizes: Codes
    ends: Codes
    """Batches × EDGES × LANES: the point at the other end of each edge."""
    weights: Floats
    """Batches × EDGES × LANES, and 0 where a point has no such edge."""
    moments: Floats
    """Batches × 3 × LANES: Adam's running means of the force's x, y and square."""


class Stage(NamedTuple):
    """The settings of one epoch."""

    rate: np.float32
    """The longest step, roughly."""
    repulsion: np.float32
    """The weight of one negative, against that of all of a point's edges."""
    softening: np.float32
    """Added to a negative's squared distance, so that a near miss does not drown the edges."""


@kernel
def keep_strongest(
    batches: Batches, order: Codes, places: Codes, firsts: Codes, targets: Codes, strengths: Floats
) -> None:
    """Fill zeroed `ends` and `weights` from a CSR graph, whose point order[i] is our point i."""
    starts, sizes, ends, weights, _ = batches
    for batch in range(len(starts)):
        for lane in range(sizes[batch]):
            point = order[starts[batch] + lane]
            for edge in range(firsts[point], firsts[point + 1]):
                slot = min(edge - firsts[point], EDGES - 1)
                if strengths[edge] <= weights[batch, slot, lane]:
                    continue
                while slot > 0 and weights[batch, slot - 1, lane] < strengths[edge]:
                    weights[batch, slot, lane] = weights[batch, slot - 1, lane]
                    ends[batch, slot, lane] = ends[batch, slot - 1, lane]
                    slot -= 1
                weights[batch, slot, lane] = strengths[edge]
                ends[batch, slot, lane] = places[targets[edge]]


@kernel
def move(
    batches: Batches,
    negatives: Codes,
    positions: Floats,
    moved: Floats,
    stage: Stage,
) -> None:
    """Take one Adam step from `positions` into `moved`, both points × 2.

    `negatives` is batches × samples: the points that repel each batch in this epoch.
    """
    rate, repulsion, softening = stage
    starts, sizes, ends, weights, moments = batches
    scratch = np.empty((7, LANES), np.float32)
    x, y, force_x, force_y, charge = scratch[0], scratch[1], scratch[2], scratch[3], scratch[4]
    end_x, end_y = scratch[5], scratch[6]

    for batch in range(len(starts)):
        start, size = starts[batch], sizes[batch]
        for lane in range(size):
            x[lane], y[lane] = positions[start + lane, 0], positions[start + lane, 1]
        for lane in range(size):
            force_x[lane], force_y[lane], charge[lane] = -GRAVITY * x[lane], -GRAVITY * y[lane], 0

        for slot in range(EDGES):
            for lane in range(size):
                end = np.uint32(ends[batch, slot, lane])  # Unsigned, to skip the wrap-around check.
                end_x[lane], end_y[lane] = positions[end, 0], positions[end, 1]
            for lane in range(size):
                dx, dy = end_x[lane] - x[lane], end_y[lane] - y[lane]
                pull = weights[batch, slot, lane] * CURVE / (_ONE + CURVE * (dx * dx + dy * dy))
                force_x[lane] += pull * dx
                force_y[lane] += pull * dy
                charge[lane] += weights[batch, slot, lane] * repulsion

        for sample in range(negatives.shape[1]):
            other = negatives[batch, sample]
            other_x, other_y = positions[other, 0], positions[other, 1]
            for lane in range(size):
                dx, dy = x[lane] - other_x, y[lane] - other_y
                square = dx * dx + dy * dy
                push = charge[lane] / ((softening + square) * (_ONE + CURVE * square))
                force_x[lane] += push * dx
                force_y[lane] += push * dy

        mean_x, mean_y, mean_square = moments[batch, 0], moments[batch, 1], moments[batch, 2]
        for lane in range(size):
            square = force_x[lane] * force_x[lane] + force_y[lane] * force_y[lane]
            mean_x[lane] = force_x[lane] + MOMENTUM * (mean_x[lane] - force_x[lane])
            mean_y[lane] = force_y[lane] + MOMENTUM * (mean_y[lane] - force_y[lane])
            mean_square[lane] = square + MEMORY * (mean_square[lane] - square)
        for lane in range(size):
            step = rate / np.sqrt(mean_square[lane] + TINY)
            x[lane] += step * mean_x[lane]
            y[lane] += step * mean_y[lane]
        for lane in range(size):
            moved[start + lane, 0], moved[start + lane, 1] = x[lane], y[lane]
