"""Simulate a GPU's stale word2vec updates on the CPU, and score the vectors.

This measures no GPU. It shows what the constants in `pacing` buy: the pace that they choose stands
beside the CPU trainer, beside a full card, and beside a full card without limits on rows' rates.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any
from unittest.mock import patch

from benchmarks import texts
from benchmarks.gpu.simulation import simulated_gpu
from benchmarks.harness import Row, report
from benchmarks.word2vec import scores
from tacit_engine.devices import CPU
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training import pacing
from tacit_engine.words.training.checks import vocabulary_size
from tacit_engine.words.training.trainer import train

PACES: dict[str, dict[str, Any]] = {
    "CPU": {},
    "Chosen": {},
    "Full": {"_MIN_WAVES": 1},
    "Unlimited": {"_MIN_WAVES": 1, "_ROW_PUSH": 1e9},
}


def austen() -> Iterator[Row]:
    """Five novels for 5 epochs."""
    return paces(texts.austen(), epochs=5)


def reviews() -> Iterator[Row]:
    """10,000 reviews for 3 epochs."""
    return paces(texts.reviews(10_000), epochs=3)


def imdb() -> Iterator[Row]:
    """All of it for 2 epochs."""
    return paces(texts.imdb(), epochs=2)


def paces(corpus: Corpus, epochs: int) -> Iterator[Row]:
    for architecture, pace in product(("skipgram", "cbow"), PACES):
        hyper = Hyperparameters(architecture=architecture, epochs=epochs)
        counts = corpus.vocabulary.counts[: vocabulary_size(corpus.vocabulary, hyper.min_count)]
        with simulated_gpu() as gpu, patch.dict(vars(pacing), PACES[pace]):
            run = train(corpus, hyper, device=CPU if pace == "CPU" else gpu)
            tiles = "" if pace == "CPU" else str(pacing.Pace.of(counts, hyper).programs)
        yield (
            {"Architecture": architecture, "Pace": pace, "Tiles at once": tiles}
            | {name: f"{score:.3f}" for name, score in scores(run.vectors.matrix, corpus).items()}
            | {"Diverged": "yes" if run.diverged else "no"}
        )


if __name__ == "__main__":
    report(austen, reviews, imdb)
