"""Turn a batch of text into examples: thin the tokens, draw the windows and choose the targets.

An example says that some context words should answer yes or no to some targets, which are rows of
the output matrix: yes to the word in the middle and no to noise words (negative sampling), or the
turns on the path to that word (hierarchical softmax). An example's words share their noise words,
which makes its work a small matrix product (Ji et al., 2016). Those noise words then serve again
in later examples, while their rows are still in this core's cache.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tacit_engine.arrays import Codes, Floats
from tacit_engine.simd import kernel
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.huffman import Paths
from tacit_engine.words.training.schedule import MAX_BATCH_TOKENS, Batch, group_size, noise_uses
from tacit_engine.words.training.tables import Tables

TILE = 6
"""Targets are trained six at a time: with their sums, that fills AVX2's 16 registers."""
LOOKAHEAD = 3 * TILE
"""How many targets before its use a row is fetched from memory."""
NOISE_GAP = 64
"""How far apart the examples with the same noise words are. Neighbours have nearly the same
context, and would push a noise word all one way, which costs CBOW a fifth of its analogies."""
_LEAD = 3
"""How many words before it can enter the window a word is fetched."""
_at = np.uintp
"""An unsigned index spares Numba's test for a negative one."""


class Examples(NamedTuple):
    context_bounds: Codes
    """Example i's words are `contexts[context_bounds[i] : context_bounds[i + 1]]`."""
    contexts: Codes
    target_bounds: Codes
    """The same for `targets` and `signs`, in whole tiles. Both run LOOKAHEAD places further."""
    targets: Codes
    signs: Floats
    """+1 for yes, −1 for no, and 0 for a target that only fills a place."""
    upcoming: Codes
    """For each example, a word that will soon enter the window."""


class ExampleMaker:
    """One thread's buffers. Each batch's examples overwrite the last's."""

    def __init__(
        self, tokens: Codes, tables: Tables, hyper: Hyperparameters, thread: int = 0
    ) -> None:
        self._tokens = read_only(tokens)
        self._tables, self._hyper, self._thread = tables, hyper, thread
        self._group = group_size(hyper)
        self._windows = np.zeros((3, MAX_BATCH_TOKENS + 2 * hyper.window + _LEAD), np.int32)
        self._most_per_token = -(-2 * hyper.window // self._group)
        most = MAX_BATCH_TOKENS * self._most_per_token
        places = most * (tables.paths.forks.shape[1] + hyper.negative + TILE) + LOOKAHEAD
        self._room = Examples(
            context_bounds=np.zeros(most + 1, np.int32),
            contexts=np.zeros(MAX_BATCH_TOKENS * 2 * hyper.window, np.int32),
            target_bounds=np.zeros(most + 1, np.int32),
            targets=np.zeros(places, np.int32),
            signs=np.zeros(places, np.float32),
            upcoming=np.zeros(most, np.int32),
        )

    def make(self, batch: Batch) -> Examples:
        room, tables, windows = self._room, self._tables, self._windows
        window, uses = self._hyper.window, noise_uses(self._hyper)
        kept = thin(self._tokens, batch.bounds, tables.keep, window, batch.seed, windows)
        # Look-ups are done apart from `_fill`, where each would wait for memory in its turn.
        paths = Paths._make(each.take(windows[0, :kept], axis=0) for each in tables.paths)
        draws = kept * self._most_per_token // uses + NOISE_GAP
        noise = np.empty((draws, self._hyper.negative), np.int32)
        # The complement of the seed starts a second stream.
        _draw_noise(*tables.noise, ~batch.seed, noise.ravel())
        count = _fill(room, windows, window, self._group, paths, noise, uses, tables.forks)
        if self._thread:
            targets, hot = room.targets[: room.target_bounds[count]], tables.hot
            shift = np.int32(tables.hot_rows_of(self._thread).start - hot.start)
            targets += ((targets >= hot.start) & (targets < hot.stop)) * shift
        return room._replace(upcoming=room.upcoming[:count])


def read_only(tokens: Codes) -> Codes:
    """The form that `thin` takes, so that one compilation serves tokens that are mapped or not."""
    view = tokens.view()
    view.flags.writeable = False
    return view


@kernel
def _draw(seed: int, counter: int, choices: int) -> tuple[np.int64, np.float32]:
    """An integer below `choices` and a fraction, from one place in SplitMix64's stream."""
    bits = np.uint64(seed) + np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    fraction = np.float32(np.int64(bits) & (2**24 - 1)) * np.float32(2**-24)
    return np.int64(bits >> np.uint64(32)) * choices >> 32, fraction


@kernel
def thin(
    tokens: Codes, bounds: NDArray[np.int64], keep: Floats, window: int, seed: int, windows: Codes
) -> int:
    """Write the tokens that are kept, and how far each one's window reaches. Return how many.

    `windows` has three rows: the words, and the reach before and after each.
    """
    words, before, after = windows[0], windows[1], windows[2]
    kept = 0
    for passage in range(len(bounds) - 1):
        first = kept
        for position in range(bounds[passage], bounds[passage + 1]):
            shrink, fraction = _draw(seed, position, window)
            word = tokens[_at(position)]
            # Written whether kept or not: a branch on a coin flip costs more than the stores.
            words[_at(kept)], before[_at(kept)] = word, window - shrink
            kept += fraction < keep[_at(min(word, len(keep) - 1))]
        for centre in range(first, kept):
            reach = before[_at(centre)]
            before[_at(centre)] = min(reach, centre - first)
            after[_at(centre)] = min(reach, kept - 1 - centre)
    return kept


@kernel
def _draw_noise(chances: Floats, words: Codes, seed: int, noise: Codes) -> None:
    for place in range(len(noise)):
        drawn, fraction = _draw(seed, place, len(chances))
        noise[place] = words[_at(drawn), _at(fraction >= chances[_at(drawn)])]


@kernel
def _fill(
    room: Examples,
    windows: Codes,
    window: int,
    group: int,
    paths: Paths,
    noise: Codes,
    uses: int,
    first_word_row: int,
) -> int:
    """Write an example for each `group` words of each window. Return how many.

    `paths` has a row for each token that was kept, and `noise` one for each draw of noise words.
    """
    context_bounds, contexts, target_bounds, targets, signs, upcoming = room
    words, before, after = windows[0], windows[1], windows[2]
    lengths, forks, turns = paths
    example = written = place = 0
    for centre in range(len(lengths)):
        word = words[_at(centre)]
        # Loops of a fixed length are predicted, so these copy too much and keep what is needed.
        for slot in range(2 * window):
            source = centre - before[_at(centre)] + slot
            contexts[_at(written + slot)] = words[_at(source + (source >= centre))]
        end = written + before[_at(centre)] + after[_at(centre)]
        while written < end:
            written = min(written + group, end)
            for step in range(forks.shape[1]):
                targets[_at(place + step)] = forks[centre, step]
                signs[_at(place + step)] = turns[centre, step]
            place += lengths[centre]
            if noise.shape[1]:
                targets[_at(place)], signs[_at(place)] = first_word_row + word, 1
                place += 1
            draw = example // (NOISE_GAP * uses) * NOISE_GAP + example % NOISE_GAP
            for slot in range(noise.shape[1]):
                targets[_at(place)] = first_word_row + noise[_at(draw), slot]
                signs[_at(place)] = -1 if noise[_at(draw), slot] != word else 0
                place += 1
            filler = targets[_at(place - 1)]
            for slot in range(TILE - 1):
                targets[_at(place + slot)], signs[_at(place + slot)] = filler, 0
            place += -place % TILE
            upcoming[_at(example)] = words[_at(centre + window + _LEAD)]
            example += 1
            context_bounds[_at(example)], target_bounds[_at(example)] = written, place
    return example
