"""The inner loop of the neighbour search on a GPU: compare tiles of queries with whole cells."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from tacit_engine.arrays import Codes, Floats
from tacit_engine.devices import Device
from tacit_engine.progress import Progress

_RUN = 32
"""Scores are sifted in runs of this many, as a minimum is far cheaper than a selection."""
_RESOLUTION = 1e-4
"""Below this share of a query's squared norm, a squared distance is lost in 32-bit rounding."""
_UNSEEN = 1e29


def search_tiles(
    queries: Floats,
    probes: Codes,
    points: Floats,
    homes: Codes,
    count: int,
    device: Device,
    progress: Progress,
) -> tuple[Codes, Floats]:
    """Each query's `count` nearest points and their distances, from the cells that it probes."""
    asking, probed, members, home = map(device.put, (queries, probes, points, homes))
    squares = asking.new_full((len(queries), count), _UNSEEN)
    nearest = torch.zeros_like(squares, dtype=torch.int64)
    cells = np.unique(homes).tolist()
    for done, cell in enumerate(cells):
        inside = (home == cell).nonzero()[:, 0]
        askers = (probed == cell).any(dim=1).nonzero()[:, 0]
        rivals = members[inside]
        numbers_per_query = len(inside) + count * (4 * _RUN + points.shape[1])
        tiles = askers.split(max(1, device.piece // numbers_per_query))
        for part, tile in enumerate(tiles):
            progress((done + part / len(tiles)) / len(cells), "Finding neighbours")
            found, measured = _nearest(asking[tile], rivals, min(count, len(inside)))
            squares[tile], kept = torch.cat([squares[tile], measured], 1).topk(count, largest=False)
            nearest[tile] = torch.cat([nearest[tile], inside[found]], 1).gather(1, kept)
    return nearest.int().cpu().numpy(), squares.sqrt().cpu().numpy()


def _nearest(queries: Tensor, points: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """The nearest points, in no order, and their squared distances.

    Dot products choose them, but cancel to noise inside a tight cluster far from the centre. Such
    queries are asked again in 64 bits, and the distances themselves come from differences.
    """

    def measure(found: Tensor) -> Tensor:
        return (points[found] - queries[:, None]).square_().sum(dim=2)

    centre = points.mean(dim=0)
    found = _choose(queries - centre, points - centre, count)
    squares = measure(found)
    unsure = squares.amax(dim=1) < _RESOLUTION * (queries - centre).square().sum(dim=1)
    if unsure.any():
        found[unsure] = _choose(queries[unsure].double() - centre, points.double() - centre, count)
        squares = measure(found)
    return found, squares


def _choose(queries: Tensor, points: Tensor, count: int) -> Tensor:
    """The best `count` points lie in the `count` runs whose own best are best."""
    spare = -len(points) % _RUN
    norms = pad(points.square().sum(dim=1), (0, spare), value=torch.inf)
    scores = torch.addmm(norms, queries, pad(points, (0, 0, 0, spare)).T, alpha=-2)
    runs = len(norms) // _RUN
    bests = scores.view(-1, _RUN, runs).amin(dim=1)
    firsts = bests.topk(min(count, runs), largest=False, sorted=False).indices
    candidates = (firsts[:, :, None] + runs * torch.arange(_RUN, device=firsts.device)).flatten(1)
    chosen = scores.gather(1, candidates).topk(count, largest=False, sorted=False).indices
    return candidates.gather(1, chosen)
