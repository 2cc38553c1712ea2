"""Retrofitting (Faruqui et al., 2015): pull each word toward the mean of its synonyms.

It works on unit vectors, and then gives each its old scale back. So a word without synonyms is
unchanged, and a small `retro` makes a small change to the documents' mean vectors too.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Codes, Floats
from tacit_engine.words.retrofit.graph import Graph, graph_around, synonym_links
from tacit_engine.words.retrofit.lexicon import Amendments, Lexicon
from tacit_engine.words.vectors import WordVectors, among_first, divided
from tacit_engine.words.vocabulary import UNKNOWN, Vocabulary

PASSES = 10


def retrofit(
    base: WordVectors, retro: float, lexicon: Lexicon, amendments: Amendments
) -> WordVectors:
    if retro == 0:
        return base
    links = synonym_links(base.vocabulary, lexicon, amendments)
    graph = graph_around(np.arange(len(base), dtype=np.int32), len(base), links)
    matrix = base.matrix.copy()
    matrix[graph.moving] = _solve(base, base, retro, graph)
    return WordVectors.of(base.vocabulary, matrix)


def provisional(
    base: WordVectors,
    fitted: WordVectors,
    retro: float,
    lexicon: Lexicon,
    amendments: Amendments,
    words: Iterable[str],
) -> WordVectors:
    """A quick stand-in for a refit, which knows only `words`.

    `fitted` is `base` retrofitted under older amendments; it holds all other words in place.
    """
    vocabulary, rows, graph = _neighbourhood(
        base.vocabulary, len(base), lexicon, amendments, frozenset(words)
    )
    matrix = base.matrix[rows]
    matrix[np.searchsorted(rows, graph.moving)] = _solve(base, fitted, retro, graph)
    return WordVectors.of(vocabulary, matrix)


def _solve(base: WordVectors, fitted: WordVectors, retro: float, graph: Graph) -> Floats:
    """New vectors for the moving words: q = (1 − retro)·original + retro·(mean of synonyms' q)."""
    original = base.units(graph.moving)
    held = divided(fitted.matrix[graph.held], base.norms[graph.held, None])
    current = np.concatenate([original, held])
    moving = current[: len(original)]
    original *= 1 - retro
    pull = graph.averaging * np.float32(retro)
    for _ in range(PASSES):
        np.add(pull @ current, original, out=moving)
    return moving * base.norms[graph.moving, None]


@lru_cache(maxsize=64)
def _neighbourhood(
    vocabulary: Vocabulary,
    known: int,
    lexicon: Lexicon,
    amendments: Amendments,
    words: frozenset[str],
) -> tuple[Vocabulary, Codes, Graph]:
    """What all the models that know the same words share: those of `words`, and their graph."""
    rows = np.setdiff1d(among_first(vocabulary.numbers(words), known), UNKNOWN).astype(np.int32)
    graph = graph_around(rows, known, synonym_links(vocabulary, lexicon, amendments))
    return Vocabulary(vocabulary.table.take(pa.array(rows))), rows, graph
