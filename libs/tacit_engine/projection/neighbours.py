"""Each point's nearest neighbours: exact for small tables, by an inverted file for large ones.

Large sets are divided into k-means cells, and a query is compared with the members of the cells
nearest to it. Those cells are found by the same search, so the cost per point stays nearly flat.
A GPU compares far more pairs in the same time, so its cells are larger and start later.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.devices import CPU, Device
from tacit_engine.progress import Progress, portion, silent
from tacit_engine.projection.geometry import group_means
from tacit_engine.projection.scan import BLOCK, KEPT, PADDING, UNSEEN, scan
from tacit_engine.threads import in_parallel

EXACT_POINTS = 3000
"""Up to this many points, every pair is compared."""
GPU_EXACT_POINTS = 200_000
_CELL_POINTS = 160
_GPU_CELL_POINTS = 4096
_PROBES = 10
_ROUGH_PROBES = 4
_KMEANS_STEPS = 2
_KMEANS_POINTS_PER_CELL = 24
_TASK_QUERIES = 2048
_CACHE_LINE = 64


@dataclass(frozen=True)
class Neighbours:
    """Points × count, nearest first."""

    indices: Codes
    distances: Floats


def nearest_neighbours(
    points: Floats,
    count: int,
    rng: np.random.Generator,
    progress: Progress = silent,
    device: Device = CPU,
) -> Neighbours:
    """The `count` nearest others of each point. `count` is below 16 and the number of points."""
    found = _Search(rng, device).nearest(points, points, count + 1, progress)
    itself = np.arange(len(points))[:, None]
    # Among coincident points, another may have taken the first place from the point itself.
    others = np.where(found.indices[:, 1:] == itself, found.indices[:, :1], found.indices[:, 1:])
    return Neighbours(others, found.distances[:, 1:])


def nearby(queries: Floats, points: Floats, rng: np.random.Generator, device: Device) -> Codes:
    """For each query, a point that is the nearest or nearly so."""
    return _Search(rng, device, _ROUGH_PROBES).nearest(queries, points, 1, silent).indices[:, 0]


@dataclass(frozen=True)
class _Search:
    rng: np.random.Generator
    device: Device
    probes: int = _PROBES

    def nearest(
        self, queries: Floats, points: Floats, count: int, progress: Progress
    ) -> Neighbours:
        if len(points) <= (GPU_EXACT_POINTS if self.device.is_gpu else EXACT_POINTS):
            probes, homes = np.zeros((len(queries), 1), np.int32), np.zeros(len(points), np.int32)
            return self._in_cells(queries, probes, points, homes, count, progress)

        # A cell that is nearly the nearest does almost as well.
        rough = replace(self, probes=_ROUGH_PROBES)
        centres = rough._centres(points, portion(progress, 0, 0.1))
        probed = min(self.probes, len(centres))
        probes = rough.nearest(queries, centres, probed, portion(progress, 0.1, 0.3)).indices
        ranked = probes
        if queries is not points:
            ranked = rough.nearest(points, centres, 1, portion(progress, 0.3, 0.3)).indices
        return self._in_cells(
            queries, probes, points, ranked[:, 0], count, portion(progress, 0.3, 1)
        )

    def _centres(self, points: Floats, progress: Progress) -> Floats:
        """A few steps of k-means on a sample: cells need only be compact, not optimal."""
        count = len(points) // (_GPU_CELL_POINTS if self.device.is_gpu else _CELL_POINTS)
        chosen = self.rng.choice(len(points), count * _KMEANS_POINTS_PER_CELL, replace=False)
        # Cells then follow the order of the points, and keep what locality that has.
        sample, centres = points[chosen], points[np.sort(chosen[:count])]
        for step in range(_KMEANS_STEPS):
            part = portion(progress, step / _KMEANS_STEPS, (step + 1) / _KMEANS_STEPS)
            homes = self.nearest(sample, centres, 1, part).indices[:, 0]
            centres = group_means(sample, np.unique(homes, return_inverse=True)[1].astype(np.int32))
        return centres

    def _in_cells(
        self,
        queries: Floats,
        probes: Codes,
        points: Floats,
        homes: Codes,
        count: int,
        progress: Progress,
    ) -> Neighbours:
        if self.device.is_gpu:
            from tacit_engine.projection.tiles import search_tiles  # Only this needs torch.

            found = search_tiles(queries, probes, points, homes, count, self.device, progress)
            return Neighbours(*found)
        cells = _Cells.of(points, homes, int(probes.max()) + 1)
        return cells.search(queries, probes, count, progress)


@dataclass(frozen=True)
class _Cells:
    """Points packed for `scan`, with each cell padded to whole blocks."""

    blocks: Floats
    members: Codes
    first_blocks: Codes

    @staticmethod
    def of(points: Floats, homes: Codes, count: int) -> "_Cells":
        sizes = np.bincount(homes, minlength=count)
        first_blocks = np.append(0, np.cumsum(-(-sizes // BLOCK))).astype(np.int32)
        shifts = first_blocks[:-1] * BLOCK - (np.cumsum(sizes) - sizes)
        members = np.full((first_blocks[-1], BLOCK), -1, np.int32)
        members.flat[np.arange(len(points)) + shifts.repeat(sizes)] = homes.argsort(kind="stable")

        blocks = _aligned(len(members), points.shape[1], BLOCK)
        by_point = blocks.transpose(0, 2, 1)
        by_point[...] = points.take(members, axis=0)
        by_point[members < 0] = PADDING
        return _Cells(blocks, members, first_blocks)

    def search(self, queries: Floats, probes: Codes, count: int, progress: Progress) -> Neighbours:
        indices = np.empty((len(queries), count), np.int32)
        distances = np.empty((len(queries), count), np.float32)
        # Queries from one cell probe much the same cells.
        order = probes[:, 0].argsort()

        def answer(start: int) -> None:
            task = order[start : start + _TASK_QUERIES]
            nearest = _aligned(len(task), KEPT).view(np.int32)
            squares = _aligned(len(task), KEPT)
            nearest[:], squares[:] = 0, UNSEEN
            asking, probed = queries.take(task, axis=0), probes.take(task, axis=0)
            packed = self.blocks, self.members.view(np.float32), self.first_blocks
            # A query's own cell comes first, after which few points are near enough to be kept.
            for cells in probed[:, :1], probed[:, 1:]:
                scan(asking, _visits(cells), *packed, count, nearest, squares, _aligned(BLOCK))
            indices[task], distances[task] = nearest[:, :count], np.sqrt(squares[:, :count])

        starts = range(0, len(queries), _TASK_QUERIES)
        for done, _ in enumerate(in_parallel(answer, starts)):
            progress(done / len(starts), "Finding neighbours")
        return Neighbours(indices, distances)


def _visits(probes: Codes) -> Codes:
    """The probed cells in order, above the queries that probe them."""
    keys = np.sort(probes * _TASK_QUERIES + np.arange(len(probes), dtype=np.int32)[:, None], None)
    cells = keys // _TASK_QUERIES
    return np.stack([cells, keys - cells * _TASK_QUERIES])


def _aligned(*shape: int) -> Floats:
    """Floats that start on a cache line, so that no vector load straddles two."""
    size = 4 * math.prod(shape)
    spare = np.empty(size + _CACHE_LINE, np.uint8)
    start = -spare.ctypes.data % _CACHE_LINE
    return spare[start : start + size].view(np.float32).reshape(shape)
