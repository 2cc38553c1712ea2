"""A query's place in one model: its direction, its nearest words and its hidden units."""

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.errors import InputError
from tacit_engine.model import Model
from tacit_engine.wording import counted, listed
from tacit_engine.words.queries.parsing import Query, Side
from tacit_engine.words.queries.spelling import suggestions
from tacit_engine.words.vectors import WordVectors, divided
from tacit_engine.words.vocabulary import UNKNOWN


class Neighbour(Model):
    word: str
    similarity: float
    side: int
    """The position in `Query.sides` of the side that it is near to."""


class Activation(Model):
    label: str
    sign: int
    """1 or −1 for a term, and 0 for the result of arithmetic."""
    side: int
    values: list[float]
    """The hidden units, scaled to length 1 as they are in the arithmetic."""


def neighbours(vectors: WordVectors, query: Query, k: int) -> list[Neighbour]:
    """The `k` nearest words of each side in turn, nearest first, without the side's own words."""
    found = []
    for position, side in enumerate(query.sides):
        rows = term_rows(vectors, side)
        cosines = cosines_to_all(vectors, side, rows)
        count = min(k, len(vectors) - len(set(rows)))
        nearest = np.argpartition(-cosines, count)[:count]
        found += [
            Neighbour(word=vectors.vocabulary.words[row], similarity=cosines[row], side=position)
            for row in nearest[np.lexsort((nearest, -cosines[nearest]))]
        ]
    return found


def activations(vectors: WordVectors, query: Query) -> list[Activation]:
    """A strip for each term, and after a side's terms one for their result."""
    strips = []
    for position, side in enumerate(query.sides):
        units = vectors.units(term_rows(vectors, side))
        rows = [
            (term.word, int(term.sign), unit) for term, unit in zip(side.terms, units, strict=True)
        ]
        if side.label != side.terms[0].word:
            rows.append((side.label, 0, direction(side, units)))
        strips += [
            Activation(label=label, sign=sign, side=position, values=values.tolist())
            for label, sign, values in rows
        ]
    return strips


def direction(side: Side, units: Floats) -> Floats:
    """The unit vector of a side, from those of its terms: … × terms × width to … × width."""
    total = np.array([term.sign for term in side.terms], np.float32) @ units
    return divided(total, np.sqrt(np.vecdot(total, total))[..., None])


def cosines_to_all(vectors: WordVectors, side: Side, rows: Codes) -> Floats:
    """Each word's cosine to a side, and −∞ for the side's own words, which are at `rows`."""
    with np.errstate(invalid="ignore", over="ignore"):  # A diverged model's rows count as zeros.
        products = vectors.matrix @ direction(side, vectors.units(rows))
    cosines = divided(products, vectors.norms)
    cosines[rows] = -np.inf
    return cosines


def term_rows(vectors: WordVectors, side: Side) -> Codes:
    """The rows of a side's words, all of which the model must know."""
    rows = vectors.rows(side.words)
    for word, row in zip(side.words, rows, strict=True):
        if row == UNKNOWN:
            raise InputError(why_unknown(vectors, word))
    return rows


def why_unknown(vectors: WordVectors, word: str) -> str:
    """Why a model lacks a word, and what to try."""
    vocabulary = vectors.vocabulary
    if (number := vocabulary.find(word)) != UNKNOWN:
        times = counted(int(vocabulary.counts[number]), "time")
        cause = (
            f"“{word}” occurs only {times} in the corpus, which is below this model's min_count."
        )
        remedy = "Choose a model with a lower one."
    else:
        cause = f"This model does not know “{word}”."
        remedy = (
            "To subtract, put a space before the hyphen." if "-" in word else "Try another word."
        )
    if near := suggestions(vocabulary, word, known=len(vectors)):
        remedy = f"Did you mean {listed([f'“{each}”' for each in near], 'or')}?"
    return f"{cause} {remedy}"
