"""The nearest-neighbour heatmap: how near each model puts each word to the query."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.model import Model
from tacit_engine.words.queries.agreement import Dendrogram, cluster_rows, disagreement
from tacit_engine.words.queries.neighbours import cosines_to_all, direction, neighbours
from tacit_engine.words.queries.parsing import Query, Side
from tacit_engine.words.vectors import WordVectors, rows_in
from tacit_engine.words.vocabulary import UNKNOWN


class Column(Model):
    word: str
    side: int
    """The position in `Query.sides` of the side that it is measured from."""
    neighbour: bool
    """False for a word that is here only because it is labelled."""


@dataclass(frozen=True)
class Heatmap:
    columns: list[Column]
    """Side by side: the active model's neighbours, nearest first, then the labelled words."""
    cosines: Floats
    """Models × columns. NaN where a model lacks the word, or a word of its side."""
    ranks: Floats | None
    """Likewise, the word's place among all of that model's neighbours, from 1."""
    disagreement: Floats
    """Each column's standard deviation over the models that have a cell in it."""
    dendrogram: Dendrogram


def heatmap(
    models: Sequence[WordVectors],
    active: int,
    query: Query,
    labelled: Sequence[str],
    k: int,
    ranks: bool = False,
) -> Heatmap:
    """Only the active model is searched, unless `ranks` asks for a search of every model."""
    nearest = neighbours(models[active], query, k)
    columns: list[Column] = []
    cosine_blocks, rank_blocks = [], []
    for position, side in enumerate(query.sides):
        near = [found.word for found in nearest if found.side == position]
        words = near + _others(models[active], labelled, [*near, side.label])
        columns += [
            Column(word=word, side=position, neighbour=place < len(near))
            for place, word in enumerate(words)
        ]
        rows = rows_in(models, side.words + words)
        cosine_blocks.append(_cells(models, side, rows, _cosines))
        if ranks:
            rank_blocks.append(_cells(models, side, rows, _ranks))
    cosines = np.hstack(cosine_blocks)
    return Heatmap(
        columns=columns,
        cosines=cosines,
        ranks=np.hstack(rank_blocks) if ranks else None,
        disagreement=disagreement(cosines),
        dendrogram=cluster_rows(cosines),
    )


def _others(vectors: WordVectors, labelled: Sequence[str], shown: Sequence[str]) -> list[str]:
    """The labelled words that are not shown already, under any spelling."""
    taken = set(vectors.rows(shown).tolist()) - {UNKNOWN}
    rows = dict(zip(labelled, vectors.rows(labelled).tolist(), strict=True))
    return [word for word, row in rows.items() if row not in taken]


def _cells(
    models: Sequence[WordVectors],
    side: Side,
    rows: Codes,
    measure: Callable[[WordVectors, Side, Codes], Floats],
) -> Floats:
    """Models × words, where `rows` holds the side's terms and then the words."""
    terms_known, words_known = np.hsplit(rows != UNKNOWN, [len(side.terms)])
    cells = np.full(words_known.shape, np.nan, np.float32)
    for position in np.flatnonzero(terms_known.all(axis=1)).tolist():
        cells[position] = measure(models[position], side, rows[position])
    cells[~words_known] = np.nan
    return cells


def _cosines(vectors: WordVectors, side: Side, rows: Codes) -> Floats:
    units, terms = vectors.units(rows), len(side.terms)
    return units[terms:] @ direction(side, units[:terms])


def _ranks(vectors: WordVectors, side: Side, rows: Codes) -> Floats:
    terms = len(side.terms)
    distances = -cosines_to_all(vectors, side, rows[:terms])
    ranks = 1 + np.searchsorted(np.sort(distances), distances[rows[terms:]])
    # A word of the query is not among its neighbours.
    return np.where(np.isinf(distances[rows[terms:]]), np.nan, ranks).astype(np.float32)
