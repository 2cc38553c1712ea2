"""Place islands so that the distances between them reflect the embedding's.

UMAP has no force that knows how far apart two disconnected clusters are, yet the analyst reads
proximity as similarity. Each island is treated as a disc, and the discs are placed by metric MDS
of the islands' centroids, then pushed apart until none hides another.
"""

import numpy as np
from scipy.spatial.distance import cdist

from tacit_engine.arrays import Codes, Doubles, Floats
from tacit_engine.projection.geometry import aligned, group_means

# Lengths are in radii of one disc that would hold all the points.
_MAX_SPAN = 3.5
"""The longest distance. Remote islands come closer, rather than shrink the others to specks."""
_MIN_GAP = 0.05
_MAX_GAP = 0.6
_STEPS = 100


def place(layout: Floats, islands: Codes, embedding: Floats, guide: Floats) -> Floats:
    """Move and scale each island of `layout`, to resemble `guide` as far as the distances allow."""
    sizes = np.bincount(islands)
    if len(sizes) == 1:
        return layout
    shapes = layout - group_means(layout, islands)[islands]
    # Areas in proportion to the points give every island the same density.
    squares = np.einsum("ij,ij->i", shapes, shapes).astype(np.float64)
    spreads = np.sqrt(2 * np.bincount(islands, squares) / sizes)
    scales = np.sqrt(sizes / len(layout)) / np.where(spreads > 0, spreads, 1)
    radii = np.zeros(len(sizes))
    np.maximum.at(radii, islands, np.sqrt(squares) * scales[islands])
    touching = radii[:, None] + radii + _gap(len(sizes), len(layout))
    np.fill_diagonal(touching, 0)

    start = group_means(guide, islands)
    start -= start.mean(axis=0)
    wanted = _wanted_distances(embedding, islands, touching)
    centres = aligned(_separated(_majorised(start, wanted), touching), start)
    return (centres[islands] + shapes * scales[islands, None]).astype(np.float32)


def _gap(islands: int, points: int) -> float:
    """Room for a lasso: generous among few islands, and well above the spacing of the points."""
    return float(np.clip(max(2 * _MAX_GAP / islands, 6 / np.sqrt(points)), _MIN_GAP, _MAX_GAP))


def _wanted_distances(embedding: Floats, islands: Codes, touching: Doubles) -> Doubles:
    """The distances between the centroids, on the scale at which the islands themselves are drawn.

    So the gaps widen as the CLR tightens the classes, until the picture spans `_MAX_SPAN`.
    """
    centroids = group_means(embedding, islands)
    distances = cdist(centroids, centroids)
    if (longest := distances.max()) == 0:
        return touching
    shares = distances / longest
    spread = np.linalg.norm(embedding - centroids[islands]) / np.sqrt(len(islands))
    drawn_spread = np.linalg.norm(np.bincount(islands) / len(islands)) / np.sqrt(2)
    true_span = longest * drawn_spread / max(spread, 1e-12)
    clear_span = np.max(touching / np.maximum(shares, 1e-12))
    span = min(max(true_span, clear_span), _MAX_SPAN)

    # Close pairs may still lack room. Lengthening all short distances alike keeps their order.
    pairs = ~np.eye(len(centroids), dtype=bool)
    lacking = (touching - span * shares) / np.maximum(1 - shares, 1e-12)
    floor = np.clip(lacking[pairs].max(), 0, touching[pairs].mean())
    wanted: Doubles = np.maximum(floor + (span - floor) * shares, touching) * pairs
    return wanted


def _majorised(start: Floats, wanted: Doubles) -> Doubles:
    """Metric MDS by SMACOF, on relative errors: it is the near islands that are compared."""
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)
    # A nudge lets centres that start on one spot or one line leave it.
    turns = np.arange(len(start))
    nudges = 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    centres: Doubles = start / (np.abs(start).max() or 1) + nudges
    for _ in range(_STEPS):
        centres = inverse @ _pushes(centres, weights * wanted)
    return centres


def _separated(centres: Doubles, touching: Doubles) -> Doubles:
    """Push overlapping discs apart."""
    for _ in range(10 * _STEPS):
        overlaps = np.maximum(touching - cdist(centres, centres), 0)
        if overlaps.max() < _MIN_GAP / 4:
            break
        # A disc in a crowd takes the mean of its pushes: their sum would throw it far out.
        crowding = np.maximum(np.count_nonzero(overlaps, axis=1, keepdims=True), 2)
        centres = centres + _pushes(centres, overlaps) / crowding
    return centres


def _pushes(centres: Doubles, lengths: Doubles) -> Doubles:
    """For each centre, the sum of vectors of these lengths that point away from the others."""
    ratios = lengths / np.maximum(cdist(centres, centres), 1e-12)
    pushes: Doubles = ratios.sum(axis=1, keepdims=True) * centres - ratios @ centres
    return pushes
