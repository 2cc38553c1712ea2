"""Gradient descent on examples, on the CPU."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.cbow import train_cbow
from tacit_engine.words.training.examples import ExampleMaker, Examples
from tacit_engine.words.training.monitor import Loss
from tacit_engine.words.training.schedule import BATCH_TOKENS, Batch
from tacit_engine.words.training.scoring import SLOTS, Scratch
from tacit_engine.words.training.skipgram import train_skipgram
from tacit_engine.words.training.tables import Tables
from tacit_engine.words.training.weights import Weights, aligned_zeros

_MEASURED = 16
"""The examples of each batch whose loss is measured."""
_MAX_TILES = 32
"""More than any example has: a path of 64 forks would take more than 10¹³ tokens."""


@dataclass(frozen=True)
class CpuLearning:
    corpus: Corpus
    tables: Tables
    weights: Weights
    hyper: Hyperparameters
    batch_tokens = BATCH_TOKENS

    def learner(self, thread: int) -> Callable[[Batch], Loss]:
        maker = ExampleMaker(self.corpus.tokens, self.tables, self.hyper, thread)
        descent = Descent(self.weights, self.hyper)
        return lambda batch: descent.train(maker.make(batch), batch.alpha)

    def finish(self) -> None:
        """The weights were trained in place."""


class Descent:
    """One thread's way to train the weights, which threads share without locks."""

    def __init__(self, weights: Weights, hyper: Hyperparameters) -> None:
        self._weights = weights
        self._kernel = train_cbow if hyper.architecture == "cbow" else train_skipgram
        margins, errors = aligned_zeros(2, max(2 * hyper.window, _MAX_TILES) * SLOTS)
        mean, pull = aligned_zeros(2, hyper.size)
        self._scratch = Scratch(margins, errors, mean, pull, tally=np.zeros(2))

    def train(self, examples: Examples, alpha: float) -> Loss:
        """Take a step for each example. Return the loss of a few, from before their steps."""
        measure_every = 1 + len(examples.upcoming) // _MEASURED
        self._scratch.tally[:] = 0
        self._kernel(self._weights, examples, np.float32(alpha), self._scratch, measure_every)
        return Loss(*self._scratch.tally.tolist())
