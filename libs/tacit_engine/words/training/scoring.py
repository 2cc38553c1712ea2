"""Score vectors against a tile of targets: the half of a step that both architectures share.

A *margin* is a dot product times its target's sign, and is positive for a right answer. An *error*
is how far each vector of the pair then moves along the other: alpha × sign × σ(−margin).
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tacit_engine.arrays import Doubles, Floats
from tacit_engine.simd import LINE, Code, Pointer, Record, Value, generated, kernel
from tacit_engine.words.training.examples import TILE

MAX_MARGIN = 6.0
"""Beyond ±6 the sigmoid counts as 0 or 1. gensim skips such pairs, even when they are wrong, and
then cannot recover from an overshoot."""
SLOTS = LINE // 2
"""The places for one vector's scores against a tile, so that two vectors' fill a cache line."""


class Scratch(NamedTuple):
    """One thread's working memory."""

    margins: Floats
    """SLOTS places for each word of a skip-gram example, or each tile of a CBOW example."""
    errors: Floats
    mean: Floats
    """CBOW's mean of the context words."""
    pull: Floats
    """The change that CBOW's targets ask of that mean. It is zero between examples."""
    tally: Doubles
    """The log loss of the measured predictions, and their number."""


@kernel
def tally_loss(scratch: Scratch, entry: int, signs: Floats, tile: int) -> None:
    for slot in range(TILE):
        if signs[tile + slot]:
            margin = scratch.margins[entry * SLOTS + slot]
            scratch.tally[0] += max(-margin, 0) + math.log1p(math.exp(-abs(margin)))
            scratch.tally[1] += 1


@generated
def fetch_row(code: Code, matrix: Pointer, number: Value) -> None:
    with code.loop(matrix.width, LINE) as column:
        (matrix.row(number) + column).prefetch()


def tile_rows(weights: Record, examples: Record, tile: Value) -> list[Pointer]:
    """The output rows of the tile that starts at this place among the targets."""
    return [weights.outputs.row(examples.targets[tile + slot]) for slot in range(TILE)]


def score(
    code: Code,
    vectors: Sequence[Pointer],
    rows: Sequence[Pointer],
    signs: Pointer,
    alpha: Value,
    scratch: Record,
    entry: Value,
) -> None:
    """Write one or two vectors' margins and errors to this entry of the scratch and the next."""
    sums = [[code.sum() for _ in vectors] for _ in rows]
    with code.columns(rows[0]) as column:
        pieces = [(vector + column).load(code.lanes) for vector in vectors]
        for row, products in zip(rows, sums, strict=True):
            target = (row + column).load(code.lanes)
            for piece, product in zip(pieces, products, strict=True):
                product.add(piece * target)
    once = signs.load(SLOTS)
    twice = once.shuffle(once, range(LINE))
    margins = _add_lanes([(each[0].total, each[-1].total) for each in sums], code.lanes) * twice
    (scratch.margins + entry * SLOTS).store(margins)
    (scratch.errors + entry * SLOTS).store(_chance_of_error(margins) * (twice * alpha))


def errors_of(scratch: Record, entry: Value) -> list[Value]:
    return [scratch.errors[entry * SLOTS + slot] for slot in range(TILE)]


def weighted_sum(vectors: Sequence[Value], factors: Sequence[Value]) -> Value:
    first, *rest = (vector * factor for vector, factor in zip(vectors, factors, strict=True))
    return sum(rest, first)


def _add_lanes(pairs: Sequence[tuple[Value, Value]], lanes: int) -> Value:
    """Every vector's total in one vector: pair i's are in lanes i and SLOTS + i.

    Folding two vectors into one at each level takes a quarter of the work of adding up each alone.
    """
    vectors = [_fold(a, b, SLOTS) if lanes == LINE else a.shuffle(b, range(LINE)) for a, b in pairs]
    for run in (1, 2, 4):
        partners = [*vectors[1::2], vectors[-1]]
        vectors = [_fold(a, b, run) for a, b in zip(vectors[::2], partners, strict=False)]
    return vectors[0]


def _fold(a: Value, b: Value, run: int) -> Value:
    """Add each vector's neighbouring runs of lanes, and interleave the two vectors' results."""
    firsts = [lane + LINE - run if lane & run else lane for lane in range(LINE)]
    return a.shuffle(b, firsts) + a.shuffle(b, [lane + run for lane in firsts])


def _chance_of_error(margin: Value) -> Value:
    """σ(−margin) from a Padé approximant of tanh, good to 0.0002 within ±MAX_MARGIN."""
    square = margin * margin
    above = (square + 420) * square + 15120
    below = (square * 60 + 6720) * square + 60480
    chance = (0.5 - margin * above / below).where(margin, ">", -MAX_MARGIN, otherwise=1)
    return chance.where(margin, "<", MAX_MARGIN, otherwise=0)
