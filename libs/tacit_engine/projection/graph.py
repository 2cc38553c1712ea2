"""UMAP's fuzzy graph (McInnes, Healy and Melville, 2018, section 3.1)."""

import numpy as np
from scipy import sparse

from tacit_engine.arrays import Floats
from tacit_engine.projection.kernels import in_parallel
from tacit_engine.projection.neighbours import Neighbours

_NEWTON_STEPS = 8
_MIN_BANDWIDTH = 1e-3
"""As a share of the mean distance to the neighbours."""
_TASK_POINTS = 4096


def fuzzy_graph(neighbours: Neighbours) -> sparse.csr_array:
    """The symmetric points × points strengths: the fuzzy union of each point's memberships."""
    points, count = neighbours.indices.shape
    tasks = np.array_split(neighbours.distances, -(-points // _TASK_POINTS))
    strengths = np.concatenate(list(in_parallel(_memberships, tasks)))
    starts = np.arange(0, points * count + 1, count, dtype=np.int32)
    directed = sparse.csr_array(
        (strengths.ravel(), neighbours.indices.ravel(), starts), shape=(points, points)
    )
    reverse = directed.T.tocsr()
    # Transposing back sorts each row, which lets SciPy merge the two in one pass.
    directed = reverse.T.tocsr()
    return directed + reverse - directed * reverse


def _memberships(distances: Floats) -> Floats:
    """exp(−(d − ρ) / σ), where ρ is the first distance above 0 and σ sets each row's sum."""
    distances = np.ascontiguousarray(distances.T)
    size = len(distances) + 1  # UMAP counts the point itself in its neighbourhood.
    mean = np.maximum(distances.sum(axis=0) / size, np.float32(1e-30))
    nearest = np.where(distances > 0, distances, distances[-1]).min(axis=0)
    excess = np.maximum(distances - nearest, 0) / mean

    # The log of the sum is convex in the rate 1/σ, so Newton's method climbs from 0 to the root
    # without overshooting.
    rate = np.zeros_like(mean)
    strengths = np.ones_like(excess)
    for _ in range(_NEWTON_STEPS):
        total = strengths.sum(axis=0)
        slope = np.einsum("ij,ij->j", strengths, excess) + np.float32(1e-20)
        step = np.log(total / np.float32(np.log2(size))) * total / slope
        rate = (rate + step).clip(0, 1 / _MIN_BANDWIDTH)
        np.exp(excess * -rate, out=strengths)
    return np.ascontiguousarray(strengths.T)
