"""Optimise UMAP's cross-entropy, for each island on its own."""

from itertools import pairwise
from typing import Protocol

import numpy as np
from scipy import sparse

from tacit_engine.arrays import Codes, Floats
from tacit_engine.devices import Device
from tacit_engine.progress import Progress
from tacit_engine.projection.forces import EDGES, LANES, Batches, Stage, keep_strongest, move
from tacit_engine.projection.methods import SKETCHED_FROM
from tacit_engine.threads import THREADS, in_parallel

_EPOCHS = 200
_SKETCHED_EPOCHS = 120
"""A sketch has found the arrangement already."""
_NEGATIVES = 32
_REPULSION = 7.0
"""The weight of a point's negatives together, against that of its edges."""
_GATHERING = 0.25
"""The share of the epochs in which repulsion is weak, so that split clusters can reunite."""
_WEAK_REPULSION = 1.0
_RATE = 2.0
_FIRST_SOFTENING = 0.5
_LAST_SOFTENING = 0.01
"""Soft repulsion finds the better arrangement; sharp repulsion then spreads out the clumps."""
_THREAD_POINTS = 4096
"""With fewer points each, threads would spend longer waking than working."""
CACHED_POINTS = 32_768
"""So many positions fit in a core's cache. Points are shuffled no further from the given order."""


def optimise(
    graph: sparse.csr_array,
    islands: Codes,
    start: Floats,
    rng: np.random.Generator,
    progress: Progress,
    device: Device,
) -> Floats:
    """Points × 2, from `start`. Islands ignore each other, so they have to be placed afterwards."""
    # Each island is shuffled, or a batch's shared negatives would shove a whole region at once.
    count = len(islands)
    shuffled = np.arange(count) + CACHED_POINTS * rng.random(count)
    order = (islands + shuffled / (count + CACHED_POINTS)).argsort().astype(np.int32)
    places = np.empty_like(order)
    places[order] = np.arange(len(order))

    bounds = np.append(0, np.bincount(islands).cumsum()).astype(np.int32)
    batches = _batches(bounds)
    edges = order, places, graph.indptr, graph.indices, graph.data
    list(in_parallel(lambda task: keep_strongest(task[0], *edges), _tasks(batches)))
    home = islands[order[batches.starts], None]
    first, size = bounds[home], np.diff(bounds)[home]

    mover = _mover(batches, start[order], device)
    epochs = _EPOCHS if count < SKETCHED_FROM else _SKETCHED_EPOCHS
    for epoch in range(epochs):
        done = epoch / epochs
        progress(done, "Laying out the points")
        negatives = first + (size * rng.random((len(home), _NEGATIVES))).astype(np.int32)
        mover.move(negatives, _stage(done))
    return mover.positions[places]


class _Mover(Protocol):
    @property
    def positions(self) -> Floats: ...

    def move(self, negatives: Codes, stage: Stage) -> None:
        """Run one epoch."""


def _mover(batches: Batches, start: Floats, device: Device) -> _Mover:
    if not device.triton:
        return _CpuMover(batches, start)
    from tacit_engine.projection.fused import GpuMover  # Only this needs Triton.

    return GpuMover(batches, start, device)


class _CpuMover:
    def __init__(self, batches: Batches, start: Floats) -> None:
        self._tasks = _tasks(batches)
        self.positions, self._moved = start, np.empty_like(start)

    def move(self, negatives: Codes, stage: Stage) -> None:
        def move_share(task: tuple[Batches, slice]) -> None:
            part, share = task
            move(part, negatives[share], self.positions, self._moved, stage)

        list(in_parallel(move_share, self._tasks))
        self.positions, self._moved = self._moved, self.positions


def _tasks(batches: Batches) -> list[tuple[Batches, slice]]:
    """Each thread's share of the batches, and where it lies among them."""
    threads = np.clip(batches.sizes.sum() // _THREAD_POINTS, 1, THREADS)
    cuts = np.linspace(0, len(batches.starts), threads + 1, dtype=int)
    shares = [slice(*cut) for cut in pairwise(cuts)]
    return [(Batches._make(array[share] for array in batches), share) for share in shares]


def _stage(done: float) -> Stage:
    repulsion = _WEAK_REPULSION if done < _GATHERING else _REPULSION
    softening = _FIRST_SOFTENING * (_LAST_SOFTENING / _FIRST_SOFTENING) ** done**3
    return Stage(*np.array([_RATE * (1 - done), repulsion / _NEGATIVES, softening], np.float32))


def _batches(bounds: Codes) -> Batches:
    """Batches with no edges yet, none of which crosses the `bounds` between islands."""
    starts = np.concatenate([np.arange(*each, LANES, dtype=np.int32) for each in pairwise(bounds)])
    return Batches(
        starts=starts,
        sizes=np.diff(starts, append=bounds[-1]),
        ends=np.zeros((len(starts), EDGES, LANES), np.int32),
        weights=np.zeros((len(starts), EDGES, LANES), np.float32),
        moments=np.zeros((len(starts), 3, LANES), np.float32),
    )
