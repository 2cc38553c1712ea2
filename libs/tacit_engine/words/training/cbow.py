"""CBOW's steps: the mean of the context words predicts the targets.

As in gensim, every context word then takes the whole of the mean's step.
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
def train_cbow(
    weights: Weights, examples: Examples, alpha: np.float32, scratch: Scratch, measure_every: int
) -> None:
    for example in range(len(examples.upcoming)):
        first = examples.context_bounds[example]
        count = examples.context_bounds[example + 1] - first
        start = examples.target_bounds[example]
        tiles = (examples.target_bounds[example + 1] - start) // TILE
        fetch_row(weights.inputs, examples.upcoming[example])
        _average(weights, examples, scratch, first, count, np.float32(1 / count))
        for entry in range(tiles):
            _score_mean(weights, examples, scratch, entry, start + entry * TILE, alpha)
        for entry in range(tiles):
            _move_targets(weights, examples, scratch, entry, start + entry * TILE)
        _move_words(weights, examples, scratch, first, count)
        if example % measure_every == 0:
            for entry in range(tiles):
                tally_loss(scratch, entry, examples.signs, start + entry * TILE)


@generated
def _average(
    code: Code,
    weights: Record,
    examples: Record,
    scratch: Record,
    first: Value,
    count: Value,
    share: Value,
) -> None:
    with code.columns(weights.inputs) as column:
        words = code.sum()
        with code.loop(count) as member:
            row = weights.inputs.row(examples.contexts[first + member])
            words.add((row + column).load(code.lanes))
        (scratch.mean + column).store(words.total * share)


@generated
def _score_mean(
    code: Code,
    weights: Record,
    examples: Record,
    scratch: Record,
    entry: Value,
    tile: Value,
    alpha: Value,
) -> None:
    rows = tile_rows(weights, examples, tile)
    score(code, [scratch.mean], rows, examples.signs + tile, alpha, scratch, entry)


@generated
def _move_targets(
    code: Code, weights: Record, examples: Record, scratch: Record, entry: Value, tile: Value
) -> None:
    rows = tile_rows(weights, examples, tile)
    coming = tile_rows(weights, examples, tile + LOOKAHEAD)
    errors = errors_of(scratch, entry)
    with code.columns(weights.outputs) as column:
        mean = (scratch.mean + column).load(code.lanes)
        targets = [(row + column).load(code.lanes) for row in rows]
        (scratch.pull + column).add(weighted_sum(targets, errors))
        for row, later, error in zip(rows, coming, errors, strict=True):
            (later + column).prefetch()
            (row + column).add(mean * error)


@generated
def _move_words(
    code: Code, weights: Record, examples: Record, scratch: Record, first: Value, count: Value
) -> None:
    with code.loop(count) as member:
        word = examples.contexts[first + member]
        row, lock = weights.inputs.row(word), weights.locks[word]
        with code.columns(row) as column:
            (row + column).add((scratch.pull + column).load(code.lanes) * lock)
    with code.columns(weights.inputs) as column:
        (scratch.pull + column).store(code.zeros())
