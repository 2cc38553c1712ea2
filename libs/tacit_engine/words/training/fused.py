"""Skip-gram and CBOW with negative sampling, as one Triton kernel.

A program trains a tile of consecutive positions at a time. They share their noise words, so every
sum is a small matrix product for the tensor cores: 16-bit factors, added up in 32 bits. The rows
themselves stay 32-bit, and change by atomic additions, so an update can be stale but never lost.
"""

# Triton reads a parameter's annotation as a directive, so only constants have one.
# mypy: allow-untyped-defs, allow-incomplete-defs, allow-untyped-calls, allow-untyped-decorators

from typing import NamedTuple

import triton
import triton.language as tl
from torch import Tensor

from tacit_engine.words.training.pacing import NOISE, PLACES

LAUNCH = {"num_warps": 4, "num_stages": 1}
_PLACES, _NOISE = tl.constexpr(PLACES), tl.constexpr(NOISE)
_COLUMNS = tl.constexpr(32)
"""Rows are taken this many numbers at a time, so one compilation serves every size."""


class Rows(NamedTuple):
    """`Weights` and `Pace`'s limits, on the device."""

    inputs: Tensor
    outputs: Tensor
    locks: Tensor
    input_limits: Tensor
    output_limits: Tensor


class Launch(NamedTuple):
    """One batch's work."""

    windows: Tensor
    """3 × positions, as `thin` writes them."""
    noise: Tensor
    """Tiles × passes × NOISE words."""
    rate: float
    """The learning rate of one pass."""
    negative: int
    cbow: bool
    window: int
    programs: int
    """Each takes an equal stretch of the tiles, so that they work on different documents."""


def descend(rows: Rows, launch: Launch) -> Tensor:
    """Train in place. Return the log loss of each program's first pass, and its predictions."""
    tally = rows.inputs.new_zeros(launch.programs, 2)
    tiles, passes, _ = launch.noise.shape
    train_tiles[(launch.programs,)](
        *rows,
        launch.windows,
        launch.noise,
        tally,
        launch.rate,
        launch.negative / NOISE,
        rows.inputs.shape[1],
        launch.windows.shape[1],
        tiles,
        passes,
        launch.window,
        cbow=launch.cbow,
        **LAUNCH,
    )
    return tally.sum(dim=0)


@triton.jit(do_not_specialize=["length", "tiles", "passes", "window"])
def train_tiles(
    inputs,
    outputs,
    locks,
    input_limits,
    output_limits,
    windows,
    noise,
    tally,
    rate,
    noise_weight,
    width,
    length,
    tiles,
    passes,
    window,
    cbow: tl.constexpr,
):
    """A *predictor* is a context word's vector in skip-gram, and a window's mean in CBOW."""
    program, programs = tl.program_id(0), tl.num_programs(0)
    first = program * tiles // programs * passes
    place = tl.arange(0, _PLACES)
    centres = -2 * window + _PLACES  # The interpreter cannot subtract a tensor from a constant.
    for turn in range(first, (program + 1) * tiles // programs * passes):
        position = turn // passes * centres - window + place
        real = (position >= 0) & (position < length)
        central = real & (place >= window) & (place < window + centres)
        word = tl.load(windows + position, real, 0)
        before = tl.load(windows + length + position, central, 0)
        after = tl.load(windows + 2 * length + position, central, 0)
        drawn = tl.load(noise + turn * _NOISE + tl.arange(0, _NOISE))

        # Centres × places: whether the place is in the centre's window.
        offset = place[None, :] - place[:, None]
        within = (offset >= -before[:, None]) & (offset <= after[:, None]) & (offset != 0)
        context, sizes = within.to(tl.float16), before + after
        # Predictors × centres, and predictors × noise words: the weight of each prediction.
        yes = ((offset == 0) & (sizes > 0)[:, None]).to(tl.float16) if cbow else tl.trans(context)
        no = tl.dot(yes, (word[:, None] != drawn[None, :]).to(tl.float16)) * noise_weight

        yes_scores = tl.zeros((_PLACES, _PLACES), tl.float32)
        no_scores = tl.zeros((_PLACES, _NOISE), tl.float32)
        for start in range(0, width, _COLUMNS):
            predictors = _predictors(_read(inputs, word, start, width), context, sizes, cbow)
            yes_scores += tl.dot(predictors, tl.trans(_read(outputs, word, start, width)))
            no_scores += tl.dot(predictors, tl.trans(_read(outputs, drawn, start, width)))
        if turn == first:
            loss = tl.sum(yes * _softplus(-yes_scores)) + tl.sum(no * _softplus(no_scores))
            tl.store(tally + 2 * program, loss)
            tl.store(tally + 2 * program + 1, tl.sum(yes.to(tl.float32)) + tl.sum(no))
        yes_errors = (yes * tl.sigmoid(-yes_scores)).to(tl.float16)
        no_errors = (-no * tl.sigmoid(no_scores)).to(tl.float16)

        # A word that fills a tile would otherwise take dozens of steps at once, and diverge.
        repeats = tl.sum(((word[:, None] == word[None, :]) & real[None, :]).to(tl.float32), 1)
        shares = 1 / tl.maximum(repeats, 1)
        word_rates = tl.minimum(rate, shares * tl.load(input_limits + word, real, 0))
        word_rates *= tl.load(locks + word)
        centre_rates = tl.minimum(rate, shares * tl.load(output_limits + word, central, 0))
        noise_rates = tl.minimum(rate, tl.load(output_limits + drawn))
        for start in range(0, width, _COLUMNS):
            predictors = _predictors(_read(inputs, word, start, width), context, sizes, cbow)
            pulls = tl.dot(yes_errors, _read(outputs, word, start, width))
            pulls += tl.dot(no_errors, _read(outputs, drawn, start, width))
            if cbow:  # As on the CPU, every context word takes the whole of the mean's step.
                pulls = tl.dot(tl.trans(context), pulls.to(tl.float16))
            _add(inputs, word, start, width, pulls, word_rates)
            pushes = tl.dot(tl.trans(yes_errors), predictors)
            _add(outputs, word, start, width, pushes, centre_rates)
            pushes = tl.dot(tl.trans(no_errors), predictors)
            _add(outputs, drawn, start, width, pushes, noise_rates)
        tl.debug_barrier()  # The next pass reads what this one's other threads wrote.


@triton.jit
def _predictors(vectors, context, sizes, cbow: tl.constexpr):
    if cbow:
        vectors = (tl.dot(context, vectors) / tl.maximum(sizes, 1)[:, None]).to(tl.float16)
    return vectors


@triton.jit
def _read(matrix, rows, start, width):
    """From the cache that all programs share: their own would not show each other's updates."""
    column = start + tl.arange(0, _COLUMNS)[None, :]
    addresses = matrix + rows[:, None] * width + column
    return tl.load(addresses, column < width, 0, cache_modifier=".cg").to(tl.float16)


@triton.jit
def _add(matrix, rows, start, width, steps, rates):
    column = start + tl.arange(0, _COLUMNS)[None, :]
    addresses = matrix + rows[:, None] * width + column
    wanted = (column < width) & (rates > 0)[:, None]
    tl.atomic_add(addresses, steps * rates[:, None], wanted, sem="relaxed")


@triton.jit
def _softplus(scores):
    return tl.maximum(scores, 0) + tl.log(1 + tl.exp(-tl.abs(scores)))
