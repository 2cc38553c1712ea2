"""The registry of metrics. A new metric is one function under `@metric`."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cache, partial
from typing import NamedTuple, Self, TypeAlias

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Doubles
from tacit_engine.model import Model
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.scoring.accuracy import document_accuracy
from tacit_engine.words.scoring.documents import LabelledDocuments
from tacit_engine.words.scoring.products import ON_CPU, Products
from tacit_engine.words.scoring.triples import TripleScores
from tacit_engine.words.scoring.word_tests import Kind, WordTest
from tacit_engine.words.vectors import WordVectors


class MetricInfo(Model):
    name: str
    label: str
    help: str
    higher_is_better: bool = True


class Context:
    """What the models of one corpus are scored against. Keep it: it caches what they share."""

    def __init__(self, corpus: Corpus, tests: Mapping[str, tuple[Kind, pa.Table]]) -> None:
        self.corpus = corpus
        self.tests = {
            name: WordTest(kind, table, corpus.vocabulary) for name, (kind, table) in tests.items()
        }
        self.products = ON_CPU
        self._documents = cache(partial(LabelledDocuments, corpus))

    @property
    def documents(self) -> LabelledDocuments:
        return self._documents()

    def using(self, products: Products) -> Self:
        """This context, caches included, with its large products done elsewhere."""
        other = copy(self)
        other.products = products
        return other


Measure: TypeAlias = Callable[[WordVectors, Context, bool], float | Doubles | None]
"""Takes a model, its context and whether this is the final evaluation. It gives a value, or
`outcomes_of` its items so that it has intervals too, or None where it does not apply."""

REGISTRY: dict[MetricInfo, Measure] = {}

_SCORE = MetricInfo(
    name="score", label="Score", help="The mean of f_T and f_A, or whichever of the two exists."
)
_TRIPLES = MetricInfo(
    name="triples",
    label="Triples (f_T)",
    help="The mean of cos(anchor, synonym) − cos(anchor, antonym) over the shared triples.",
)
_TRAIN_SECONDS = MetricInfo(
    name="train_seconds",
    label="Training time (s)",
    help="How long the model took to train.",
    higher_is_better=False,
)
_TEST_HELP: dict[Kind, str] = {
    "similarity": "The rank correlation between the model's cosines and the set's scores.",
    "analogy": "The share of the set's analogies that the model solves.",
}


def metric(
    name: str, label: str, help: str, higher_is_better: bool = True
) -> Callable[[Measure], Measure]:
    """Register a function, so that every new model is measured by it."""
    info = MetricInfo(name=name, label=label, help=help, higher_is_better=higher_is_better)
    return lambda function: REGISTRY.setdefault(info, function)


@metric(
    "accuracy",
    "Accuracy (f_A)",
    "The share of unseen documents whose label is predicted from their mean word vector.",
)
def accuracy(vectors: WordVectors, context: Context, final: bool) -> Doubles | None:
    documents = context.documents
    split = documents.final if final else documents.validation
    return document_accuracy(vectors, documents, split, context.products)


def describe_metrics(tests: Mapping[str, Kind] | None = None) -> list[MetricInfo]:
    """Every metric that a model can have, given the uploaded sets' names and kinds."""
    described = [_SCORE, _TRIPLES, *REGISTRY, _TRAIN_SECONDS]
    for name, kind in (tests or {}).items():
        described += [
            MetricInfo(name=name, label=name, help=_TEST_HELP[kind]),
            MetricInfo(
                name=_coverage_of(name),
                label=f"{name} coverage",
                help="The share of the set's items that were asked and that the model knows.",
            ),
        ]
    return described


class Measured(NamedTuple):
    metrics: dict[str, float]
    outcomes: dict[str, list[float]]
    """For the metrics that have test items."""


def measure(vectors: WordVectors, context: Context, final: bool = False) -> Measured:
    """The metrics that apply and that do not depend on the user's labels."""
    values = {info.name: function(vectors, context, final) for info, function in REGISTRY.items()}
    for name, test in context.tests.items():
        values[name], values[_coverage_of(name)] = test.run(vectors, context.products)
    return Measured(
        {name: float(np.mean(each)) for name, each in values.items() if each is not None},
        {n: each.round(6).tolist() for n, each in values.items() if isinstance(each, np.ndarray)},
    )


def combined(triples: float | None, accuracy: float | None) -> float | None:
    """`score`: the mean of f_T and f_A, or whichever exists."""
    present = [value for value in (triples, accuracy) if value is not None]
    return sum(present) / len(present) if present else None


def combined_scores(
    triples: TripleScores, accuracies: Sequence[float | None]
) -> list[float | None]:
    """Each model's `score`. One that lacks the others' f_T has none: f_A alone would top them."""
    return [
        None if own is None and triples.shared else combined(own, accuracy)
        for own, accuracy in zip(triples.scores, accuracies, strict=True)
    ]


def _coverage_of(test: str) -> str:
    return f"{test}_coverage"
