"""The order in which a corpus is trained, and how large the steps are along the way."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tacit_engine.words.hyperparameters import Hyperparameters

BATCH_TOKENS = 10_000
MAX_BATCH_TOKENS = 2 * BATCH_TOKENS
FINAL_ALPHA = 1e-4
"""gensim's `min_alpha`."""
_MAX_PUSH = 0.5
"""The most that alpha × the group size may be. Larger groups are faster, and noisier."""
_MAX_NOISE_PUSH = 0.2
_MAX_NOISE_USES = 8


class Batch(NamedTuple):
    bounds: NDArray[np.int64]
    """Where each of its passages starts among the corpus's tokens, and where the last stops."""
    alpha: float
    seed: int

    @property
    def tokens(self) -> int:
        return int(self.bounds[-1] - self.bounds[0])


def group_size(hyper: Hyperparameters) -> int:
    """The most context words that train against one set of targets in one step.

    In skip-gram each of them pushes a target before any sees it move, which overshoots at a high
    learning rate. CBOW's words push once, as their mean.
    """
    whole_window = 2 * hyper.window
    if hyper.architecture == "cbow":
        return whole_window
    pairs = int(min(_MAX_PUSH / hyper.alpha, whole_window)) // 2  # Words are scored two at a time.
    return max(2 * pairs, 1)


def noise_uses(hyper: Hyperparameters) -> int:
    """How many examples have the same noise words. Their pushes add up, so fewer at a high rate."""
    return min(max(round(_MAX_NOISE_PUSH / hyper.alpha), 1), _MAX_NOISE_USES)


def batches(
    offsets: NDArray[np.int64], hyper: Hyperparameters, size: int = BATCH_TOKENS
) -> Iterator[Batch]:
    """Every epoch's batches. Each has fewer than `size` + BATCH_TOKENS tokens."""
    bounds = _passage_bounds(offsets)
    tokens = int(bounds[-1])
    cuts = np.unique(np.searchsorted(bounds, [*range(0, tokens, size), tokens]))
    fall = max(hyper.alpha - FINAL_ALPHA, 0)
    random = np.random.default_rng([hyper.seed, 1])
    for epoch in range(hyper.epochs):
        for first, last in pairwise(cuts):
            done = (epoch + int(bounds[first]) / tokens) / hyper.epochs
            seed = int(random.integers(2**63))
            yield Batch(bounds[first : last + 1], hyper.alpha - fall * done, seed)


def _passage_bounds(offsets: NDArray[np.int64]) -> NDArray[np.int64]:
    """A passage is a document, or one of the equal parts of a document longer than a batch."""
    lengths = np.diff(offsets)
    cuts = [
        np.linspace(
            offsets[long], offsets[long + 1], lengths[long] // BATCH_TOKENS + 2, dtype=np.int64
        )
        for long in np.flatnonzero(lengths > BATCH_TOKENS)
    ]
    return np.unique(np.concatenate([offsets, *cuts]))
