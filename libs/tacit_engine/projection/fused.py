"""`forces.move` as one Triton kernel: a program for each batch, and a thread for each point."""

# Triton reads a parameter's annotation as a directive, so only constants have one.
# mypy: allow-untyped-defs, allow-incomplete-defs, allow-untyped-calls, allow-untyped-decorators

import torch
import triton
import triton.language as tl

from tacit_engine.arrays import Codes, Floats
from tacit_engine.devices import Device
from tacit_engine.projection import forces
from tacit_engine.projection.forces import Batches, Stage

_LANES, _EDGES = tl.constexpr(forces.LANES), tl.constexpr(forces.EDGES)
_CURVE, _GRAVITY, _MOMENTUM, _MEMORY, _TINY = (
    tl.constexpr(float(each))
    for each in (forces.CURVE, forces.GRAVITY, forces.MOMENTUM, forces.MEMORY, forces.TINY)
)


class GpuMover:
    def __init__(self, batches: Batches, start: Floats, device: Device) -> None:
        self._device = device
        self._batches = [device.put(array) for array in batches]
        self._positions = device.put(start).contiguous()
        self._moved = torch.empty_like(self._positions)

    @property
    def positions(self) -> Floats:
        return self._positions.cpu().numpy()

    def move(self, negatives: Codes, stage: Stage) -> None:
        batches, samples = negatives.shape
        arrays = *self._batches, self._device.put(negatives), self._positions, self._moved
        with self._device.selected():
            move_batches[(batches,)](*arrays, *map(float, stage), samples=samples)
        self._positions, self._moved = self._moved, self._positions


@triton.jit
def move_batches(
    starts,
    sizes,
    ends,
    weights,
    moments,
    negatives,
    positions,
    moved,
    rate,
    repulsion,
    softening,
    samples: tl.constexpr,
):
    batch, lane = tl.program_id(0), tl.arange(0, _LANES)
    real = lane < tl.load(sizes + batch)
    point = tl.load(starts + batch) + tl.where(real, lane, 0)
    x, y = _places(positions, point)
    force_x, force_y, charge = -_GRAVITY * x, -_GRAVITY * y, tl.zeros((_LANES,), tl.float32)

    for slot in tl.static_range(_EDGES):
        edge = (batch * _EDGES + slot) * _LANES + lane
        weight = tl.load(weights + edge)
        end_x, end_y = _places(positions, tl.load(ends + edge))
        dx, dy = end_x - x, end_y - y
        pull = weight * _CURVE / (1 + _CURVE * (dx * dx + dy * dy))
        force_x += pull * dx
        force_y += pull * dy
        charge += weight * repulsion

    for sample in tl.static_range(samples):
        other_x, other_y = _places(positions, tl.load(negatives + batch * samples + sample))
        dx, dy = x - other_x, y - other_y
        square = dx * dx + dy * dy
        push = charge / ((softening + square) * (1 + _CURVE * square))
        force_x += push * dx
        force_y += push * dy

    own = moments + batch * 3 * _LANES + lane
    mean_x = _blend(own, force_x, _MOMENTUM)
    mean_y = _blend(own + _LANES, force_y, _MOMENTUM)
    mean_square = _blend(own + 2 * _LANES, force_x * force_x + force_y * force_y, _MEMORY)
    step = rate / tl.sqrt(mean_square + _TINY)
    tl.store(moved + 2 * point, x + step * mean_x, real)
    tl.store(moved + 2 * point + 1, y + step * mean_y, real)


@triton.jit
def _places(positions, points):
    return tl.load(positions + 2 * points), tl.load(positions + 2 * points + 1)


@triton.jit
def _blend(means, values, memory):
    """Fold the values into these running means."""
    blended = values + memory * (tl.load(means) - values)
    tl.store(means, blended)
    return blended
