"""Train word2vec with gensim and with Tacit's engine, side by side.

Both get the same tokens and hyperparameters, and every core. gensim runs in `corpus_file` mode, its
fastest, and is timed without building its vocabulary and tables; Tacit's time includes its tables.
Speeds count every token of the corpus. gensim's evaluators and scikit-learn score both.

On T threads, gensim lowers its learning rate only 1/T as far within each epoch, so it trains at a
higher mean rate. With few epochs that favours its scores; `taskset -c 0` gives both one schedule.
"""

import os
from collections.abc import Iterator
from itertools import pairwise
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors, Word2Vec
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.harness import Row, Timing, compared, data, once, report, timed
from benchmarks.texts import austen, reviews
from tacit_engine.arrays import Floats
from tacit_engine.devices import CPU, Device
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.scoring.word_tests import ANALOGY_WORDS
from tacit_engine.words.training.trainer import train
from tacit_engine.words.training.warmup import warm_up

Cases = dict[str, dict[str, Any]]

METHODS: Cases = {
    "Skip-gram, negative sampling": {},
    "CBOW, negative sampling": {"architecture": "cbow"},
    "Skip-gram, hierarchical softmax": {"hs": True, "negative": 0},
    "CBOW, hierarchical softmax": {"architecture": "cbow", "hs": True, "negative": 0},
}
SHAPES = [("size", 50), ("size", 300), ("window", 2), ("window", 10), ("negative", 15)]
SEEDS = 3
THREADS = len(os.sched_getaffinity(0))


def speed() -> Iterator[Row]:
    """Five Austen novels for 5 epochs, and 50,000 IMDB reviews for one."""
    yield from speeds(austen(), METHODS, epochs=5)
    yield from speeds(reviews(50_000), METHODS, epochs=1)


def shapes() -> Iterator[Row]:
    """Skip-gram's speed with other settings, on 10,000 reviews for 2 epochs."""
    cases = {f"{name}={value}": {name: value} for name, value in SHAPES}
    return speeds(reviews(10_000), cases, epochs=2)


def quality() -> Iterator[Row]:
    """Means of three seeds as gensim / Tacit, on 25,000 reviews for 3 epochs."""
    return qualities(reviews(25_000), METHODS, epochs=3)


def high_alpha() -> Iterator[Row]:
    """The same for skip-gram at higher learning rates, on 10,000 reviews."""
    cases = {f"alpha={alpha}": {"alpha": alpha} for alpha in (0.05, 0.1)}
    return qualities(reviews(10_000), cases, epochs=3)


def small_corpus() -> Iterator[Row]:
    """The same on Austen for 5 epochs. Few WordSim pairs occur, so that score varies widely."""
    return qualities(austen(), METHODS, epochs=5)


def speeds(corpus: Corpus, cases: Cases, epochs: int) -> Iterator[Row]:
    for case, settings in cases.items():
        hyper = Hyperparameters(**settings, epochs=epochs)
        ours, theirs = by_tacit(corpus, hyper, runs=3), by_gensim(corpus, hyper)
        millions = len(corpus.tokens) * epochs / 1e6
        yield (
            {"Case": case, "Tokens": f"{len(corpus.tokens):,}"}
            | compared(ours, theirs, "gensim")
            | {"Tacit, M words/s": f"{millions / ours.seconds:.1f}"}
        )


def qualities(corpus: Corpus, cases: Cases, epochs: int) -> Iterator[Row]:
    for case, settings in cases.items():
        hypers = [Hyperparameters(**settings, epochs=epochs, seed=seed) for seed in range(SEEDS)]
        theirs, ours = (
            pd.DataFrame([scores(side(corpus, hyper).last, corpus) for hyper in hypers]).mean()
            for side in (by_gensim, by_tacit)
        )
        yield {"Case": case} | {n: f"{theirs[n]:.3f} / {ours[n]:.3f}" for n in ours.index}


def by_tacit(corpus: Corpus, hyper: Hyperparameters, device: Device = CPU, runs: int = 1) -> Timing:
    warm_up(device)
    return timed(
        lambda _: train(corpus, hyper, threads=THREADS, device=device).vectors.matrix, range(runs)
    )


def by_gensim(corpus: Corpus, hyper: Hyperparameters) -> Timing:
    """Its last result is the vectors, in the corpus's order of words."""
    model = Word2Vec(
        sg=hyper.architecture == "skipgram",
        vector_size=hyper.size,
        workers=THREADS,
        **hyper.model_dump(exclude={"architecture", "size", "lockf", "retro"}),
    )
    words, counts = np.array(corpus.vocabulary.words, object), corpus.vocabulary.counts.tolist()
    model.build_vocab_from_freq(dict(zip(words, counts, strict=True)))
    with NamedTemporaryFile("w", encoding="utf-8") as text:
        for start, stop in pairwise(corpus.offsets):
            print(" ".join(words[corpus.tokens[start:stop]]), file=text)
        text.flush()
        options = {"total_words": len(corpus.tokens), "epochs": hyper.epochs}
        seconds, _ = once(model.train, corpus_file=text.name, **options)
    return Timing(seconds, model.wv[words[: len(model.wv)]])


def scores(matrix: Floats, corpus: Corpus) -> dict[str, float]:
    vectors = KeyedVectors(matrix.shape[1])
    vectors.add_vectors(corpus.vocabulary.words[: len(matrix)], matrix)
    _pearson, spearman, _unknown = vectors.evaluate_word_pairs(data("words/wordsim353.tsv"))
    analogies, _sections = vectors.evaluate_word_analogies(
        data("words/questions-words.txt"), restrict_vocab=ANALOGY_WORDS
    )
    found = {"WordSim-353": spearman.statistic, "Analogies": analogies}
    if corpus.documents["label"].null_count < len(corpus.documents):
        found["f_A"] = accuracy(matrix, corpus)
    return found


def accuracy(matrix: Floats, corpus: Corpus) -> float:
    """Logistic regression on standardised mean word vectors, from the train split to the test."""
    ones = np.ones(len(corpus.tokens), np.float32)
    bags = sparse.csr_array((ones, corpus.tokens, corpus.offsets))[:, : len(matrix)]
    means = bags @ matrix / np.maximum(bags.sum(axis=1), 1)[:, None]
    frame = corpus.documents.to_pandas()
    fitted, tested = (frame.label.notna() & (frame.split == name) for name in ("train", "test"))
    classifier = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    classifier.fit(means[fitted], frame.label[fitted])
    return float(classifier.score(means[tested], frame.label[tested]))


if __name__ == "__main__":
    report(speed, shapes, quality, high_alpha, small_corpus)
