"""Find the rows whose features are identical."""

import numpy as np
from numpy.typing import ArrayLike

from tacit_engine.arrays import Codes, Floats

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def first_twins(features: Floats) -> Codes:
    """For each row, the first row with the same features: itself, unless it is a duplicate."""
    # Sorting 64-bit fingerprints is far quicker than sorting whole rows, and needs no copy.
    fingerprints = np.zeros(len(features), np.uint64)
    for column in features.T:
        fingerprints ^= (column + np.float32(0)).view(np.uint32)  # Adding 0 turns -0 into 0.
        fingerprints *= _MIXER
        fingerprints ^= fingerprints >> np.uint64(32)
    return first_equals(fingerprints)


def first_equals(keys: ArrayLike) -> Codes:
    """For each key, the position of the first that equals it."""
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    return first[group].astype(np.int32)
