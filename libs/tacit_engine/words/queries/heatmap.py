"""The nearest-neighbour heatmap: how near each model puts each word to the query."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.model import Model
from tacit_engine.words.queries.agreement import Dendrogram, cluster_rows, disagreement
from tacit_engine.words.queries.neighbours import cosines_to_all, direction, neighbours
from tacit_engine.words.queries.parsing import Query, Side
from tacit_engine.words.vectors import WordVectors, divided, rows_in
from tacit_engine.words.vocabulary import UNKNOWN

_MODELS_AT_ONCE = 64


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
        cosine_blocks.append(_where_known(_cosines(models, side, rows), side, rows))
        if ranks:
            places = [_ranks(model, side, own) for model, own in zip(models, rows, strict=True)]
            rank_blocks.append(_where_known(np.array(places), side, rows))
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


def _cosines(models: Sequence[WordVectors], side: Side, rows: Codes) -> Floats:
    """Models × words, where `rows` holds the side's terms and then the words."""
    cells = np.empty((len(models), rows.shape[1] - len(side.terms)), np.float32)
    widths = np.array([model.matrix.shape[1] for model in models])
    # Models of one width are measured together, since NumPy's cost per call would dominate.
    for width in np.unique(widths):
        alike = np.flatnonzero(widths == width)
        for start in range(0, len(alike), _MODELS_AT_ONCE):
            some = alike[start : start + _MODELS_AT_ONCE]
            block = np.array([models[at].matrix.take(rows[at], axis=0) for at in some.tolist()])
            with np.errstate(invalid="ignore", over="ignore"):  # Diverged rows count as zeros.
                units = divided(block, np.sqrt(np.vecdot(block, block))[..., None])
            terms, words = np.split(units, [len(side.terms)], axis=1)
            cells[some] = np.matvec(words, direction(side, terms))
    return cells


def _where_known(cells: Floats, side: Side, rows: Codes) -> Floats:
    terms_known, words_known = np.hsplit(rows != UNKNOWN, [len(side.terms)])
    return np.where(words_known & terms_known.all(axis=1, keepdims=True), cells, np.nan)


def _ranks(vectors: WordVectors, side: Side, rows: Codes) -> Floats:
    terms = len(side.terms)
    distances = -cosines_to_all(vectors, side, rows[:terms])
    ranks = 1 + np.searchsorted(np.sort(distances), distances[rows[terms:]])
    # A word of the query is not among its neighbours.
    return np.where(np.isinf(distances[rows[terms:]]), np.nan, ranks).astype(np.float32)
