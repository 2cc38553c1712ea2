"""A metric's value on each independent unit of its test, which is what the bootstrap resamples."""

import numpy as np
from numpy.typing import ArrayLike

from tacit_engine.arrays import Doubles, Rows

MAX_BLOCKS = 200
"""More units than this are dealt into blocks, so a large test is as cheap to keep as a small."""


def blocks_of(units: ArrayLike) -> Rows:
    """Each item's block. Those of one unit share a block, and it is the same for every model."""
    distinct, places = np.unique(np.asarray(units), return_inverse=True)
    return np.random.default_rng(0).permutation(len(distinct))[places] % MAX_BLOCKS


def pseudo_values(sums: Doubles, sizes: Rows) -> Doubles:
    """The jackknife's, from each block's sum and size: they have the items' mean, and its error."""
    mean = sums.sum() / sizes.sum()
    pulls = (len(sizes) - 1) * (sums - mean * sizes) / np.maximum(sizes.sum() - sizes, 1)
    return np.asarray(mean + pulls - pulls.mean())


def outcomes_of(values: ArrayLike, units: ArrayLike | None = None) -> Doubles:
    """From each item's value, and its unit if it is not independent of the other items."""
    weights = np.asarray(values, np.float64)
    blocks = blocks_of(np.arange(len(weights)) if units is None else units)
    return pseudo_values(np.bincount(blocks, weights).astype(np.float64), np.bincount(blocks))
