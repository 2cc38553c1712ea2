"""Skip-gram's steps: each context word predicts the targets.

All of an example's words are scored against a tile, and then both sides move. The loops run along
the rows with the tile in registers, so one compilation serves every size.
"""

import numpy as np

from tacit_engine.simd import Code, Record, Value, generated, kernel
from tacit_engine.words.training.examples import LOOKAHEAD, TILE, Examples
from tacit_engine.words.training.scoring import (
    Scratch,
    errors_of,
    fetch_row,
    score,
    tally_loss,
    tile_rows,
    weighted_sum,
)
from tacit_engine.words.training.weights import Weights


@kernel
def train_skipgram(
    weights: Weights, examples: Examples, alpha: np.float32, scratch: Scratch, measure_every: int
) -> None:
    for example in range(len(examples.upcoming)):
        first = examples.context_bounds[example]
        count = examples.context_bounds[example + 1] - first
        start, stop = examples.target_bounds[example], examples.target_bounds[example + 1]
        fetch_row(weights.inputs, examples.upcoming[example])
        for tile in range(start, stop, TILE):
            _score_words(weights, examples, scratch, first, count, tile, alpha)
            _move(weights, examples, scratch, first, count, tile)
            if example % measure_every == 0:
                for member in range(count):
                    tally_loss(scratch, member, examples.signs, tile)


@generated
def _score_words(
    code: Code,
    weights: Record,
    examples: Record,
    scratch: Record,
    first: Value,
    count: Value,
    tile: Value,
    alpha: Value,
) -> None:
    rows = tile_rows(weights, examples, tile)
    with code.loop(count, step=2) as member:
        partner = (member + 1).where(member + 1, "<", count, otherwise=member)
        pair = [weights.inputs.row(examples.contexts[first + each]) for each in (member, partner)]
        score(code, pair, rows, examples.signs + tile, alpha, scratch, member)


@generated
def _move(
    code: Code,
    weights: Record,
    examples: Record,
    scratch: Record,
    first: Value,
    count: Value,
    tile: Value,
) -> None:
    rows = tile_rows(weights, examples, tile)
    coming = tile_rows(weights, examples, tile + LOOKAHEAD)
    with code.columns(weights.inputs) as column:
        targets = [(row + column).load(code.lanes) for row in rows]
        changes = [code.sum() for _ in rows]
        for row in coming:
            (row + column).prefetch()
        with code.loop(count) as member:
            word = examples.contexts[first + member]
            place = weights.inputs.row(word) + column
            piece, errors = place.load(code.lanes), errors_of(scratch, member)
            for change, error in zip(changes, errors, strict=True):
                change.add(piece * error)
            place.store(piece + weighted_sum(targets, errors) * weights.locks[word])
        # Added to memory rather than to `targets`, as a row may be in the tile twice.
        for row, change in zip(rows, changes, strict=True):
            (row + column).add(change.total)
