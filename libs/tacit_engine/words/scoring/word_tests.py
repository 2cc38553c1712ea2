"""Scores on similarity and analogy sets.

The corpus decides which items are asked, so every model sits the same test. A model that lacks a
word of an item gets that item wrong, as with gensim's `dummy4unknown`.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Codes, Doubles, Floats, Mask, Rows
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.scoring.outcomes import outcomes_of
from tacit_engine.words.scoring.products import ON_CPU, Products
from tacit_engine.words.vectors import WordVectors, among_first
from tacit_engine.words.vocabulary import UNKNOWN, Vocabulary

Kind: TypeAlias = Literal["similarity", "analogy"]

ANALOGY_WORDS = 15_000
"""Analogies are asked about, and answered from, this many of the corpus's commonest words."""


class Result(NamedTuple):
    outcomes: Doubles | None
    """Their mean is the score. None when the corpus has the words of too few items."""
    coverage: float
    """The share of the set's items that were asked and whose words the model knows."""


@dataclass(frozen=True)
class WordTest:
    """An uploaded set, cut down to the words that a model with the default min_count knows."""

    kind: Kind
    table: pa.Table
    vocabulary: Vocabulary
    """The corpus's."""

    def run(self, vectors: WordVectors, products: Products = ON_CPU) -> Result:
        common = int(np.count_nonzero(self.vocabulary.counts >= Hyperparameters().min_count))
        if self.kind == "similarity":
            return self._similarity(vectors, common)
        return self._analogy(vectors, min(common, ANALOGY_WORDS), products)

    def _similarity(self, vectors: WordVectors, common: int) -> Result:
        asked, items = self._items("ab", common)
        rows = vectors.rows(self.vocabulary.words[word] for word in items.flat).reshape(-1, 2)
        known = np.all(rows != UNKNOWN, axis=1)
        cosines = known * np.vecdot(vectors.units(rows[:, 0]), vectors.units(rows[:, 1]))
        judged = self.table["score"].to_numpy()[asked]
        coverage = float(known.sum() / len(self.table))
        if len(np.unique(judged)) < 2:
            return Result(None, coverage)
        return Result(outcomes_of(_rank_agreement(judged, cosines)), coverage)

    def _analogy(self, vectors: WordVectors, common: int, products: Products) -> Result:
        _, items = self._items("abcd", common)
        rows = vectors.rows(self.vocabulary.words[:common])
        known = rows != UNKNOWN
        answerable = np.flatnonzero(known[items].all(axis=1))
        places = np.cumsum(known, dtype=np.int32) - 1
        solved = _solved(vectors.units(rows[known]), places[items[answerable]], products)
        right = np.isin(np.arange(len(items)), answerable[solved])
        # Sets cross a few pairs into many questions, and those with one answer succeed together.
        outcomes = outcomes_of(right, units=items[:, 3]) if len(items) else None
        return Result(outcomes, len(answerable) / len(self.table))

    def _items(self, columns: str, common: int) -> tuple[Mask, Codes]:
        """Which items are asked, and their words' numbers in the corpus."""
        numbers = [self.vocabulary.numbers(self.table[name].to_pylist()) for name in columns]
        items = among_first(np.stack(numbers, axis=1), common)
        asked = np.all(items != UNKNOWN, axis=1)
        return asked, items[asked]


def _rank_agreement(judged: Doubles, cosines: Floats) -> Doubles:
    """Each item's influence on Spearman's correlation, plus that correlation."""
    from scipy.stats import rankdata, zscore  # Slow to import, and the API lists the metrics.

    if not np.ptp(cosines):
        return np.zeros(len(cosines))
    x, y = zscore(rankdata(judged)), zscore(rankdata(cosines).astype(np.float64))
    return np.asarray(x * y - np.mean(x * y) * ((x**2 + y**2) / 2 - 1))


def _solved(units: Floats, questions: Codes, products: Products) -> Rows:
    """The questions in which d is nearer to b − a + c than any other word (3CosAdd).

    Most questions meet a better word early, and are dropped before the rest are tried.
    """
    left = np.flatnonzero(np.all(questions[:, :3] != questions[:, 3:], axis=1))
    questions = questions[left]
    a, b, c, d = questions.T
    targets = units[b] - units[a] + units[c]
    to_beat = np.vecdot(targets, units[d])
    start = 0
    while start < len(units) and len(questions):
        stop = start + max(1, products.cells // len(questions))
        own = (questions >= start) & (questions < stop)
        barred = np.nonzero(own)[0], (questions[own] - start).astype(np.int64)
        standing = products.best_scores(targets, units[start:stop], barred) < to_beat
        questions, targets, to_beat = questions[standing], targets[standing], to_beat[standing]
        left, start = left[standing], stop
    return left
