"""Place islands so that the distances between them reflect the embedding's.

UMAP has no force that knows how far apart two disconnected clusters are, yet the analyst reads
proximity as similarity. Each island is treated as a disc, and the discs are placed by metric MDS
of the islands' centroids, as close together as they can be without hiding each other.
"""

import numpy as np
from scipy.spatial.distance import cdist

from tacit_engine.arrays import Codes, Doubles, Floats
from tacit_engine.projection.geometry import aligned, group_means, principal_plane

_CLEARANCE = 0.08
"""The gap that is left for a lasso, in radii of one disc that would hold all the points."""
_MAX_SPAN = 4.5
"""The longest distance, in the same unit. Remote islands come closer rather than shrink the rest."""
_STEPS = 100


def place(layout: Floats, islands: Codes, embedding: Floats, guide: Floats) -> Floats:
    """Move and scale each island of `layout`. `guide` is a layout that the result should resemble."""
    sizes = np.bincount(islands)
    if len(sizes) == 1:
        return layout
    shapes = layout - group_means(layout, islands)[islands]
    # Areas in proportion to the points give every island the same density.
    squares = np.square(shapes).sum(axis=1)
    spreads = np.sqrt(2 * np.bincount(islands, squares) / sizes)
    scales = np.sqrt(sizes / len(layout)) / np.where(spreads > 0, spreads, 1)
    radii = np.zeros(len(sizes))
    np.maximum.at(radii, islands, np.sqrt(squares) * scales[islands])

    centres = _centres(group_means(embedding, islands), radii, group_means(guide, islands))
    return (centres[islands] + shapes * scales[islands, None]).astype(np.float32)


def _centres(centroids: Floats, radii: Doubles, guide: Floats) -> Doubles:
    touching = radii[:, None] + radii + _CLEARANCE
    np.fill_diagonal(touching, 0)
    distances = cdist(centroids, centroids)
    distances /= distances.max() or 1
    apart = distances > 0
    span = min(_MAX_SPAN, np.max(touching[apart] / distances[apart], initial=0))
    wanted = np.maximum(span * distances, touching)

    start = guide - guide.mean(axis=0)
    candidates = [_majorised(each, wanted) for each in (start, principal_plane(centroids))]
    centres = min(candidates, key=lambda each: np.square(cdist(each, each) - wanted).sum())
    return aligned(_separated(centres, touching), start)


def _majorised(start: Floats, wanted: Doubles) -> Doubles:
    """Metric MDS by SMACOF."""
    # A nudge lets centres that start on one spot or one line leave it.
    turns = np.arange(len(start))
    centres = start / (np.abs(start).max() or 1) + 1e-2 * np.c_[np.cos(turns), np.sin(turns)]
    for _ in range(_STEPS):
        centres = _pushes(centres, wanted) / len(centres)
    return centres


def _separated(centres: Doubles, touching: Doubles) -> Doubles:
    """Push overlapping discs apart."""
    for _ in range(10 * _STEPS):
        overlaps = np.maximum(touching - cdist(centres, centres), 0)
        if overlaps.max() < _CLEARANCE / 4:
            break
        centres = centres + _pushes(centres, overlaps) / 2
    return centres


def _pushes(centres: Doubles, lengths: Doubles) -> Doubles:
    """For each centre, the sum of vectors of the given lengths, pointing away from each other one."""
    ratios = lengths / np.maximum(cdist(centres, centres), 1e-12)
    pushes: Doubles = ratios.sum(axis=1, keepdims=True) * centres - ratios @ centres
    return pushes
