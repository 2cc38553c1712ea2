"""Whether a gap in the picture is also a gap in feature space.

UMAP tears even pure noise into clumps, and the features predict any region of their own picture.
So the neighbour vote proves nothing here, and the test asks for a dip in density instead.
"""

import numpy as np
from scipy.special import bdtr

from tacit_engine.arrays import Floats, Mask

_AXES = 10
_ROWS_PER_AXIS = 20
"""With fewer rows for each axis, the discriminant would make a gap by overfitting."""
_HALF_WINDOW = 1 / 6
_VALLEYS = np.linspace(1 / 4, 3 / 4, 7)
_SIGNIFICANCE = 0.001
_DEPTH = 0.5
"""A valley holds at most this share of the lower peak's rows."""


def has_gap(points: Floats, in_a: Mask, in_b: Mask) -> bool:
    """Whether the points thin out between two groups, along the line that best parts those."""
    pair = in_a | in_b
    centred = points.astype(np.float64) - points[pair].mean(axis=0)
    count = min(_AXES, 1 + int(pair.sum()) // _ROWS_PER_AXIS)
    reduced = centred @ np.linalg.eigh(centred[pair].T @ centred[pair])[1][:, -count:]
    # Regressing on the group gives the direction of Fisher's discriminant.
    along = reduced @ np.linalg.lstsq(reduced[pair], in_b[pair] - in_b[pair].mean(), rcond=1e-5)[0]
    start, end = np.median(along[in_a]), np.median(along[in_b])
    if end <= start:
        return False
    offsets = (along - start) / (end - start) - np.array([0, 1, *_VALLEYS])[:, None]
    counts = np.count_nonzero(np.abs(offsets) <= _HALF_WINDOW, axis=1)
    peak, valley = counts[:2].min(), counts[2:].min()
    # With a single mode, no window between two others expects fewer rows than both.
    return bool(valley <= _DEPTH * peak and bdtr(valley, valley + peak, 0.5) <= _SIGNIFICANCE)
