"""Do the proposed pairs pick a better model than as many random pairs?

A pool of models is trained on a slice of IMDB. Each repeat takes half of the pool and a few of the
training triples, and then asks about pairs in rounds. WordNet answers synonym, antonym or skip. The
model with the best f_T on the labels is scored on the held-out triples, and its regret is how far
it falls short of that repeat's best model. No model is retrofitted, since WordNet would then be
both in the models and the judge of them.

Intervals resample both the repeats and the held-out triples. They hold for this pool of models.
"""

import csv
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.harness import Row, data, report
from benchmarks.texts import reviews
from tacit_engine.arrays import Doubles
from tacit_engine.sweeps.config import Range, SweepConfig
from tacit_engine.sweeps.plans import planned
from tacit_engine.words.advice.pairs import LEADERS, candidates, disputed, queued
from tacit_engine.words.files.labels import Pair, read_labels
from tacit_engine.words.retrofit.lexicon import wordnet
from tacit_engine.words.scoring.health import health
from tacit_engine.words.scoring.triples import score_triples, triples_of
from tacit_engine.words.training.trainer import train
from tacit_engine.words.vectors import WordVectors

Asked = list[tuple[str, str]]
Strategy = Callable[[Sequence[WordVectors], list[Pair], Asked, int], Asked]
"""From the leaders, the labels and the skipped pairs, so many pairs to ask about."""

CURATED = "The other training triples"
"""Shows how much regret good labels can remove."""
REVIEWS, MODELS, REPEATS = 15_000, 24, 40
FIRST_TRIPLES, PAIRS, ROUND = 3, 200, 50
COMMON_WORDS = 10_000


def proposed(leaders: Sequence[WordVectors], labels: list[Pair], skipped: Asked, n: int) -> Asked:
    return [(each.anchor, each.word) for each in disputed(leaders, labels, skipped, n)]


def undirected(leaders: Sequence[WordVectors], labels: list[Pair], skipped: Asked, n: int) -> Asked:
    """The same candidates and anchors first, without regard to disagreement."""
    found = candidates(leaders, labels, skipped)
    found.sort(key=lambda each: (each.priority, random.random()))
    return [(each.anchor, each.word) for each in queued(found, n)]


def blind(leaders: Sequence[WordVectors], labels: list[Pair], skipped: Asked, n: int) -> Asked:
    barred = {word for label in labels if label.held_out for word in (label.anchor, label.word)}
    words = [word for word in leaders[0].vocabulary.words[:COMMON_WORDS] if word not in barred]
    return [(random.choice(words), random.choice(words)) for _ in range(n)]


STRATEGIES: dict[str, Strategy] = {
    "Proposed": proposed,
    "Random neighbours": undirected,
    "Random words": blind,
}


@dataclass(frozen=True)
class Oracle:
    antonyms: set[frozenset[str]]

    def answer(self, pair: tuple[str, str]) -> Pair | None:
        if frozenset(pair) in self.antonyms:
            return Pair(anchor=pair[0], word=pair[1], kind="antonym")
        return Pair(anchor=pair[0], word=pair[1], kind="synonym") if pair in wordnet() else None


def trained_pool() -> list[WordVectors]:
    corpus = reviews(REVIEWS)
    config = SweepConfig(
        space={
            "architecture": ["skipgram", "cbow"],
            "size": Range(low=32, high=128),
            "window": Range(low=2, high=10),
            "alpha": Range(low=0.02, high=0.1),
            "negative": Range(low=2, high=10),
        },
        fixed={"epochs": 3},
        strategy="random",
        trials=MODELS,
    )
    trainings = (train(corpus, hyper) for hyper in planned(config))
    return [each.vectors for each in trainings if health(each.vectors, each.diverged) == "ok"]


def regret() -> Iterator[Row]:
    """24 models of 15,000 reviews. Each of 40 repeats starts with 3 triples and asks 200 pairs."""
    pool, words = trained_pool(), data("words")
    with (words / "wordnet-antonyms.tsv").open() as file:
        oracle = Oracle({frozenset(row[:2]) for row in csv.reader(file, delimiter="\t")})
    training, test = (
        read_labels((words / f"triples_{n}.tsv").read_bytes()) for n in ("train", "test")
    )
    held_out = [pair.model_copy(update={"held_out": True}) for pair in test]
    truth = np.array(score_triples(pool, triples_of(held_out, held_out=True)).outcomes)
    anchors = sorted({pair.anchor for pair in training})

    random.seed(0)
    fields = [random.sample(range(len(pool)), len(pool) // 2) for _ in range(REPEATS)]
    starts = [random.sample(anchors, FIRST_TRIPLES) for _ in fields]
    picks: dict[str, list[int]] = {name: [] for name in ("None", *STRATEGIES, CURATED)}
    gains: dict[str, list[tuple[int, int]]] = {name: [] for name in picks}
    for field, start in zip(fields, starts, strict=True):
        models = [pool[at] for at in field]
        first = held_out + [pair for pair in training if pair.anchor in start]
        for name in picks:
            labels = held_out + training if name == CURATED else first
            if name in STRATEGIES:
                labels = session(models, first, STRATEGIES[name], oracle)
            picks[name].append(field[ranking(models, labels)[0]])
            gains[name].append((len(labels) - len(first), len(triples_of(labels, False))))

    regrets = resampled_regrets(truth, fields, picks)
    for name in picks:
        answered, triples = np.mean(gains[name], axis=0)
        yield {
            "Pairs": name,
            "Answered": f"{answered:.1f}",
            "Triples": f"{triples:.1f}",
            "Regret in held-out f_T": interval(regrets[name]),
            "Beyond the proposed pairs' regret": interval(regrets[name] - regrets["Proposed"]),
        }


def session(
    models: list[WordVectors], labels: list[Pair], strategy: Strategy, oracle: Oracle
) -> list[Pair]:
    labels, skipped = list(labels), Asked()
    for _ in range(0, PAIRS, ROUND):
        leaders = [models[at] for at in ranking(models, labels)[:LEADERS]]
        for pair in strategy(leaders, labels, skipped, ROUND):
            if label := oracle.answer(pair):
                labels.append(label)
            else:
                skipped.append(pair)
    return labels


def ranking(models: list[WordVectors], labels: list[Pair]) -> list[int]:
    scores = score_triples(models, triples_of(labels, held_out=False)).scores
    return sorted(range(len(models)), key=lambda at: -(scores[at] or 0))


def resampled_regrets(
    truth: Doubles, fields: list[list[int]], picks: dict[str, list[int]]
) -> dict[str, Doubles]:
    """Each strategy's mean regret: as observed, and then in each of the paired resamples."""
    generator = np.random.default_rng(0)
    repeats, anchors = (
        np.vstack([np.ones(n), generator.multinomial(n, np.full(n, 1 / n), 2000)]) / n
        for n in (len(fields), truth.shape[1])
    )
    scores = anchors @ truth.T
    best = scores[:, fields].max(axis=2)
    return {name: np.vecdot(best - scores[:, own], repeats) for name, own in picks.items()}


def interval(draws: Doubles) -> str:
    low, high = np.quantile(draws[1:], [0.025, 0.975])
    return f"{draws[0]:.4f} ({low:.4f} to {high:.4f})"


if __name__ == "__main__":
    report(regret)
