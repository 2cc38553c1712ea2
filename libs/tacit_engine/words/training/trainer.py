"""Train word2vec on a corpus."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

import numpy as np

from tacit_engine.arrays import Floats
from tacit_engine.progress import Progress, silent
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.checks import check_trainable, vocabulary_size
from tacit_engine.words.training.descent import Descent
from tacit_engine.words.training.examples import ExampleMaker
from tacit_engine.words.training.monitor import Monitor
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


def train(
    corpus: Corpus,
    hyper: Hyperparameters,
    pretrained: WordVectors | None = None,
    threads: int = 1,
    progress: Progress = silent,
    report: Callable[[TrainingStatus], None] | None = None,
) -> Training:
    """On one thread, the same seed gives the same vectors. Callbacks run on the caller's thread."""
    started = time.perf_counter()
    check_trainable(
        corpus.vocabulary, hyper, None if pretrained is None else pretrained.matrix.shape[1]
    )
    progress(0, _STAGE)

    def announce(monitor: Monitor) -> None:
        progress(monitor.fraction, _STAGE)
        if report and monitor.tokens:
            report(monitor.status())

    matrix, monitor = _fit(corpus, hyper, pretrained, threads, announce)
    # The loss is sampled, so it can miss an overflow in the last steps.
    overflowed = not -_LARGEST < matrix.min() <= matrix.max() < _LARGEST
    if overflowed:
        np.nan_to_num(matrix, copy=False).clip(-_LARGEST, _LARGEST, out=matrix)
    vectors = WordVectors.of(corpus.vocabulary, matrix)
    diverged = monitor.diverged or overflowed
    seconds = time.perf_counter() - started
    return Training(vectors, seconds, monitor.tokens / seconds, monitor.loss, diverged)


def _fit(
    corpus: Corpus,
    hyper: Hyperparameters,
    pretrained: WordVectors | None,
    threads: int,
    announce: Callable[[Monitor], None],
) -> tuple[Floats, Monitor]:
    """The word vectors. The output matrix is freed on return, before they are copied."""
    words = vocabulary_size(corpus.vocabulary, hyper.min_count)
    tables = make_tables(corpus.vocabulary.counts[:words], hyper)
    weights = initial_weights(tables, hyper, threads)
    if pretrained is not None:
        adopt(weights, corpus.vocabulary, pretrained, hyper.lockf)

    monitor = Monitor(len(corpus.tokens), hyper.epochs)
    schedule = batches(corpus.offsets, hyper)
    turn, abandoned = threading.Lock(), threading.Event()

    def next_batch() -> Batch | None:
        with turn:
            return None if monitor.diverged or abandoned.is_set() else next(schedule, None)

    def work(thread: int) -> None:
        maker = ExampleMaker(corpus.tokens, tables, hyper, thread)
        descent = Descent(weights, hyper)
        while batch := next_batch():
            monitor.record(batch.tokens, descent.train(maker.make(batch), batch.alpha))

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

    if pretrained is not None and hyper.lockf == 0:
        # Adding zero turns −0.0 into 0.0, and zero times an overflow is not zero.
        adopt(weights, corpus.vocabulary, pretrained, hyper.lockf)
    return weights.inputs[:, : hyper.size], monitor
