"""Gradient descent on a GPU. The host thins the text, as it does for the CPU."""

import threading
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor

from tacit_engine.arrays import Codes
from tacit_engine.devices import Device
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training import fused
from tacit_engine.words.training.examples import read_only, thin
from tacit_engine.words.training.monitor import Loss
from tacit_engine.words.training.pacing import NOISE, Pace
from tacit_engine.words.training.schedule import BATCH_TOKENS, Batch
from tacit_engine.words.training.tables import Tables
from tacit_engine.words.training.weights import Weights

_MIN_BATCHES = 100
"""The learning rate falls between batches, so a run has at least this many if it can."""
_NUMBERS_PER_TOKEN = 256
"""An ample share of the device's piece. A whole one then holds a million tokens."""


class GpuLearning:
    """Threads prepare batches side by side and take turns to launch them, which keeps the pace."""

    def __init__(
        self,
        corpus: Corpus,
        tables: Tables,
        weights: Weights,
        hyper: Hyperparameters,
        device: Device,
    ) -> None:
        self._tokens, self._keep = read_only(corpus.tokens), tables.keep
        self._weights, self._hyper, self._device = weights, hyper, device
        self._pace = Pace.of(corpus.vocabulary.counts[: tables.words], hyper)
        limits = self._pace.input_limits, self._pace.output_limits
        self._rows = fused.Rows(*map(device.put, (*weights, *limits)))
        self._chances, self._noise_words = map(device.put, tables.noise)
        self._turn = threading.Lock()
        wanted = len(corpus.tokens) * hyper.epochs // _MIN_BATCHES
        self.batch_tokens = max(min(wanted, device.piece // _NUMBERS_PER_TOKEN), BATCH_TOKENS)

    def learner(self, thread: int) -> Callable[[Batch], Loss]:
        return partial(self._learn, np.empty((3, self.batch_tokens + BATCH_TOKENS), np.int32))

    def finish(self) -> None:
        torch.from_numpy(self._weights.inputs).copy_(self._rows.inputs)

    def _learn(self, windows: Codes, batch: Batch) -> Loss:
        hyper, pace = self._hyper, self._pace
        kept = thin(self._tokens, batch.bounds, self._keep, hyper.window, batch.seed, windows)
        if not kept:
            return Loss(0, 0)
        passes = pace.passes(batch.alpha)
        with self._device.selected(), self._device.own_stream():
            launch = fused.Launch(
                windows=torch.stack([self._device.put(row[:kept]) for row in windows]),
                noise=self._noise((-(-kept // pace.centres), passes, NOISE), batch.seed),
                rate=batch.alpha / passes,
                negative=hyper.negative,
                cbow=hyper.architecture == "cbow",
                window=hyper.window,
                programs=pace.programs,
            )
            with self._turn:  # Reading the loss waits for the kernel.
                return Loss(*fused.descend(self._rows, launch).tolist())

    def _noise(self, shape: tuple[int, ...], seed: int) -> Tensor:
        """Words drawn from the alias table."""
        device = self._device.name
        generator = torch.Generator(device).manual_seed(seed)
        drawn = torch.randint(len(self._chances), shape, generator=generator, device=device)
        aliased = torch.rand(shape, generator=generator, device=device) >= self._chances[drawn]
        return self._noise_words[drawn, aliased.long()]
