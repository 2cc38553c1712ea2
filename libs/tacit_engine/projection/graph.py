"""UMAP's fuzzy graph (McInnes, Healy and Melville, 2018, section 3.1)."""

import math
from types import ModuleType
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from tacit_engine.arrays import Codes, Floats
from tacit_engine.devices import CPU, Device
from tacit_engine.projection.neighbours import Neighbours
from tacit_engine.threads import in_parallel

_NEWTON_STEPS = 8
_MIN_BANDWIDTH = 1e-3
"""As a share of the mean distance to the neighbours."""
_TASK_POINTS = 4096


def fuzzy_graph(neighbours: Neighbours, device: Device = CPU) -> sparse.csr_array:
    """The symmetric points × points strengths: the fuzzy union of each point's memberships."""
    if device.is_gpu:
        strengths = _memberships(device.put(neighbours.distances).T, torch)
        return _union_by_sorting(device.put(neighbours.indices), strengths.T)
    tasks = np.array_split(neighbours.distances, -(-len(neighbours.distances) // _TASK_POINTS))
    parts = in_parallel(lambda task: _memberships(task.T.copy(), np).T.copy(), tasks)
    return _union_by_merging(neighbours.indices, np.concatenate(list(parts)))


def _memberships(distances: Any, xp: ModuleType) -> Any:
    """exp(−(d − ρ) / σ), where ρ is the first distance above 0 and σ sets each column's sum.

    `distances` is neighbours × points, in `xp`: torch, or NumPy, which is faster on a CPU.
    """
    size = len(distances) + 1  # UMAP counts the point itself in its neighbourhood.
    mean = (distances.sum(0) / size).clip(min=1e-30)
    nearest = xp.amin(xp.where(distances > 0, distances, distances[-1]), 0)
    excess = (distances - nearest).clip(min=0) / mean

    # The log of the sum is convex in the rate 1/σ, so Newton's method climbs from 0 to the root
    # without overshooting.
    rate = xp.zeros_like(mean)
    strengths = xp.ones_like(excess)
    for _ in range(_NEWTON_STEPS):
        total = strengths.sum(0)
        strengths *= excess
        step = xp.log(total / math.log2(size)) * total / (strengths.sum(0) + 1e-20)
        rate = (rate + step).clip(0, 1 / _MIN_BANDWIDTH)
        xp.exp(xp.multiply(excess, -rate, out=strengths), out=strengths)
    return strengths


def _union_by_merging(ends: Codes, strengths: Floats) -> sparse.csr_array:
    """In linear time, which suits a CPU."""
    points, count = ends.shape
    starts = np.arange(0, points * count + 1, count, dtype=np.int32)
    directed = sparse.csr_array((strengths.ravel(), ends.ravel(), starts), shape=(points, points))
    reverse = directed.T.tocsr()
    # Transposing back sorts each row, which lets SciPy merge the two in one pass.
    directed = reverse.T.tocsr()
    return directed + reverse - directed * reverse


def _union_by_sorting(ends: Tensor, strengths: Tensor) -> sparse.csr_array:
    """List every edge in both directions. Sorted, a mutual pair's two strengths lie together."""
    points = len(ends)
    rows = torch.arange(points + 1, device=ends.device)
    starts, ends = rows[:-1, None], ends.long()
    keys, order = torch.cat([starts * points + ends, ends * points + starts]).ravel().sort()
    strengths = strengths.ravel().repeat(2)[order]
    other = strengths.roll(-1) * (keys == keys.roll(-1))
    union = strengths + other - strengths * other
    kept = (keys != keys.roll(1)) & (union > 0)
    keys = keys[kept]
    parts = union[kept], (keys % points).int(), torch.searchsorted(keys, rows * points).int()
    return sparse.csr_array(tuple(part.cpu().numpy() for part in parts), shape=(points, points))
