"""Train word2vec on a corpus."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tacit_engine.arrays import Floats
from tacit_engine.devices import CPU, Device
from tacit_engine.progress import Progress, silent
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.checks import check_trainable, vocabulary_size
from tacit_engine.words.training.descent import CpuLearning
from tacit_engine.words.training.monitor import Loss, Monitor
from tacit_engine.words.training.pacing import MAX_WINDOW
from tacit_engine.words.training.schedule import Batch, batches
from tacit_engine.words.training.status import TrainingStatus
from tacit_engine.words.training.tables import make_tables
from tacit_engine.words.training.weights import adopt, initial_weights
from tacit_engine.words.vectors import WordVectors

_REPORT_SECONDS = 0.2
_STAGE = "Training"
_LARGEST = 1e15
"""A bound on coordinates under which norms are finite too."""


@dataclass(frozen=True)
class Training:
    vectors: WordVectors
    seconds: float
    words_per_second: float
    loss: float
    diverged: bool
    """The run was stopped early. Its vectors are finite, but mean nothing."""
    device: Device


class _Learning(Protocol):
    """The part of a training that depends on the device."""

    @property
    def batch_tokens(self) -> int: ...

    def learner(self, thread: int) -> Callable[[Batch], Loss]:
        """One thread's way to train on a batch."""

    def finish(self) -> None:
        """Leave the trained word vectors in the weights."""


def _device_for(hyper: Hyperparameters, offered: Device) -> Device:
    """Where these settings train."""
    if not offered.triton:
        return Device(notes=offered.notes)
    if hyper.hs or hyper.window > MAX_WINDOW:
        lacking = "hierarchical softmax" if hyper.hs else f"a window above {MAX_WINDOW}"
        return Device(
            notes=(f"There is no GPU kernel for {lacking}, so this was made on the CPU.",)
        )
    return offered


def train(
    corpus: Corpus,
    hyper: Hyperparameters,
    pretrained: WordVectors | None = None,
    threads: int = 1,
    progress: Progress = silent,
    report: Callable[[TrainingStatus], None] | None = None,
    device: Device = CPU,
) -> Training:
    """On one CPU thread, a seed always gives the same vectors. Callbacks run on the caller's."""
    started = time.perf_counter()
    check_trainable(
        corpus.vocabulary, hyper, None if pretrained is None else pretrained.matrix.shape[1]
    )
    progress(0, _STAGE)

    def announce(monitor: Monitor) -> None:
        progress(monitor.fraction, _STAGE)
        if report and monitor.tokens:
            report(monitor.status())

    device = _device_for(hyper, device)
    matrix, monitor = _fit(corpus, hyper, pretrained, threads, device, announce)
    # The loss is sampled, so it can miss an overflow in the last steps.
    overflowed = not -_LARGEST < matrix.min() <= matrix.max() < _LARGEST
    if overflowed:
        np.nan_to_num(matrix, copy=False).clip(-_LARGEST, _LARGEST, out=matrix)
    vectors = WordVectors.of(corpus.vocabulary, matrix)
    diverged = monitor.diverged or overflowed
    seconds = time.perf_counter() - started
    return Training(vectors, seconds, monitor.tokens / seconds, monitor.loss, diverged, device)


def _fit(
    corpus: Corpus,
    hyper: Hyperparameters,
    pretrained: WordVectors | None,
    threads: int,
    device: Device,
    announce: Callable[[Monitor], None],
) -> tuple[Floats, Monitor]:
    """The word vectors. The output matrix is freed on return, before they are copied."""
    words = vocabulary_size(corpus.vocabulary, hyper.min_count)
    tables = make_tables(corpus.vocabulary.counts[:words], hyper, threads)
    weights = initial_weights(tables, hyper, threads)
    if pretrained is not None:
        adopt(weights, corpus.vocabulary, pretrained, hyper.lockf)

    learning: _Learning = CpuLearning(corpus, tables, weights, hyper)
    if device.is_gpu:
        from tacit_engine.words.training.gpu_descent import GpuLearning  # Needs torch and Triton.

        learning = GpuLearning(corpus, tables, weights, hyper, device)
    monitor = Monitor(len(corpus.tokens), hyper.epochs)
    schedule = batches(corpus.offsets, hyper, learning.batch_tokens)
    turn, abandoned = threading.Lock(), threading.Event()

    def next_batch() -> Batch | None:
        with turn:
            return None if monitor.diverged or abandoned.is_set() else next(schedule, None)

    def work(thread: int) -> None:
        learn = learning.learner(thread)
        while batch := next_batch():
            monitor.record(batch.tokens, learn(batch))

    with ThreadPoolExecutor(threads, thread_name_prefix="word2vec") as pool:
        try:
            running = {pool.submit(work, thread) for thread in range(threads)}
            while running:
                finished, running = wait(running, _REPORT_SECONDS)
                for worker in finished:
                    worker.result()
                announce(monitor)
        finally:
            abandoned.set()
    learning.finish()

    if pretrained is not None and hyper.lockf == 0:
        # Adding zero turns −0.0 into 0.0, and zero times an overflow is not zero.
        adopt(weights, corpus.vocabulary, pretrained, hyper.lockf)
    return weights.inputs[:, : hyper.size], monitor
