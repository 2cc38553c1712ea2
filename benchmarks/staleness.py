"""Simulate a GPU's stale word2vec updates on the CPU, and print the quality as Markdown.

    TACIT_DATA=/path/to/data python -m benchmarks.staleness [--corpora Austen] [--seeds 3]

This measures no GPU. It shows what the constants in `pacing` buy: the pace that they choose stands
beside the CPU trainer, beside a full card, and beside a full card without limits on rows' rates.
"""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.harness import print_table
from benchmarks.simulation import simulated_gpu
from benchmarks.word2vec import load, scores, sliced
from tacit_engine.devices import CPU
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training import pacing
from tacit_engine.words.training.checks import vocabulary_size
from tacit_engine.words.training.trainer import train

EPOCHS = {"Austen": 5, "reviews": 3, "IMDB": 2}
REVIEWS = 10_000
PACES: dict[str, dict[str, Any]] = {
    "CPU": {},
    "Chosen": {},
    "Full": {"_MIN_WAVES": 1},
    "Unlimited": {"_MIN_WAVES": 1, "_ROW_PUSH": 1e9},
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--corpora", nargs="+", choices=EPOCHS, default=list(EPOCHS))
    parser.add_argument("--paces", nargs="+", choices=PACES, default=list(PACES))
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    if not os.environ.get("TACIT_DATA"):
        parser.error("set TACIT_DATA to the folder of data sets")
    data = Path(os.environ["TACIT_DATA"])
    for name in options.corpora:
        corpus = sliced(load("IMDB", data), REVIEWS) if name == "reviews" else load(name, data)
        print(f"### {name}: {len(corpus.tokens):,} tokens, {EPOCHS[name]} epochs\n")
        for architecture in "skipgram", "cbow":
            hyper = Hyperparameters(architecture=architecture, epochs=EPOCHS[name])
            print_table(list(compare(corpus, hyper, data, options)))


def compare(
    corpus: Corpus, hyper: Hyperparameters, data: Path, options: argparse.Namespace
) -> Iterator[dict[str, str]]:
    counts = corpus.vocabulary.counts[: vocabulary_size(corpus.vocabulary, hyper.min_count)]
    seeded = [hyper.model_copy(update={"seed": seed}) for seed in range(options.seeds)]
    for pace in options.paces:
        with simulated_gpu() as gpu, patch.dict(vars(pacing), PACES[pace]):
            runs = [train(corpus, each, device=CPU if pace == "CPU" else gpu) for each in seeded]
            tiles = "" if pace == "CPU" else str(pacing.Pace.of(counts, hyper).programs)
        scored = [scores(run.vectors.matrix, corpus, data) for run in runs]
        yield (
            {hyper.architecture: pace, "Tiles at once": tiles}
            | {name: f"{np.mean([each[name] for each in scored]):.3f}" for name in scored[0]}
            | {"Diverged": f"{sum(run.diverged for run in runs)} of {len(runs)}"}
        )


if __name__ == "__main__":
    main()
