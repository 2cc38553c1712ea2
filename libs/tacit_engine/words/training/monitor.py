"""A training's running totals: how far it has come, its loss, and whether it has diverged."""

import math
import threading
import time
from typing import NamedTuple

from tacit_engine.words.training.schedule import BATCH_TOKENS
from tacit_engine.words.training.status import TrainingStatus

UNTRAINED_LOSS = math.log(2)
DIVERGED_LOSS = 2 * UNTRAINED_LOSS
"""Healthy runs stay near or below the untrained loss, and diverging ones soon pass twice that."""
_MAX_LOSS = 1000
"""What any larger loss, or NaN, counts as."""
_MEMORY = 0.98
"""The weight that the loss so far keeps after BATCH_TOKENS more tokens."""


class Loss(NamedTuple):
    total: float
    predictions: float


class Monitor:
    def __init__(self, corpus_tokens: int, epochs: int) -> None:
        self._corpus_tokens, self._epochs = corpus_tokens, epochs
        self._started = time.perf_counter()
        self._lock = threading.Lock()
        self._recent = Loss(0, 0)
        self.tokens = 0
        self.loss = UNTRAINED_LOSS
        """Always finite."""
        self.diverged = False

    def record(self, tokens: int, loss: Loss) -> None:
        """Count a finished batch. Any thread may call this."""
        with self._lock:
            self.tokens += tokens
            if loss.predictions:
                ceiling = _MAX_LOSS * loss.predictions
                total = loss.total if loss.total < ceiling else ceiling
                memory = _MEMORY ** (tokens / BATCH_TOKENS)
                self._recent = Loss(
                    self._recent.total * memory + total,
                    self._recent.predictions * memory + loss.predictions,
                )
                self.loss = self._recent.total / self._recent.predictions
                self.diverged |= self.loss > DIVERGED_LOSS

    @property
    def fraction(self) -> float:
        return self.tokens / (self._corpus_tokens * self._epochs)

    def status(self) -> TrainingStatus:
        """Defined once a batch has been recorded."""
        speed = self.tokens / (time.perf_counter() - self._started)
        left = 0 if self.diverged else self._corpus_tokens * self._epochs - self.tokens
        return TrainingStatus(
            epoch=math.ceil(self.tokens / self._corpus_tokens),
            words_per_second=speed,
            loss=self.loss,
            seconds_left=left / speed,
        )
