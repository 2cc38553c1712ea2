"""Where the models of a heatmap agree. Cells are models × columns, with NaN for unknown words."""

import numpy as np

from tacit_engine.arrays import Floats
from tacit_engine.model import Model


class Dendrogram(Model):
    order: list[int]
    """The models, in an order in which no branches cross."""
    merges: list[tuple[int, int, float]]
    """Two nodes and their distance. The n models are the first nodes, and merge i is node n + i."""


def disagreement(cells: Floats) -> Floats:
    """Each column's standard deviation; 0 for a column with one cell or none."""
    known = ~np.isnan(cells)
    counts = np.maximum(known.sum(axis=0), 1)
    deviations = cells - np.nansum(cells, axis=0) / counts
    return np.asarray(np.sqrt(np.nansum(deviations**2, axis=0) / counts), np.float32)


def cluster_rows(cells: Floats) -> Dendrogram:
    """Average linkage on the root-mean-square difference of the cells that two rows both have."""
    from scipy.cluster import hierarchy  # Slow to import, and the API starts with this module.
    from scipy.spatial.distance import squareform

    if len(cells) == 1:
        return Dendrogram(order=[0], merges=[])
    known = (~np.isnan(cells)).astype(np.float64)
    values = np.where(known, cells, 0).astype(np.float64)
    squares = values**2 @ known.T
    sums = squareform(squares + squares.T - 2 * values @ values.T, checks=False)
    counts = squareform(known @ known.T, checks=False)
    distances = np.sqrt(np.maximum(sums, 0) / np.maximum(counts, 1))
    # Rows with nothing in common join last, at a height that leaves the rest readable.
    distances[counts == 0] = 1.25 * distances.max() or 1
    merges = hierarchy.linkage(distances, "average")
    # SciPy's `leaves_list` takes longer to check its input than the clustering takes.
    leaves = [[row] for row in range(len(cells))]
    for left, right in merges[:, :2].astype(int).tolist():
        leaves.append(leaves[left] + leaves[right])
    return Dendrogram(order=leaves[-1], merges=merges[:, :3].tolist())
