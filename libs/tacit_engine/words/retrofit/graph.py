"""The synonym graph, in the word numbers of one vocabulary."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy import sparse

from tacit_engine.arrays import Codes
from tacit_engine.words.retrofit.lexicon import Amendments, Lexicon, linked
from tacit_engine.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class Graph:
    """Words that move, each with at least one synonym, and the synonyms that stay put."""

    moving: Codes
    held: Codes
    averaging: sparse.csr_array
    """Moving × (moving, then held): takes the mean of each moving word's synonyms."""


def graph_around(rows: Codes, known: int, links: sparse.csr_array) -> Graph:
    """The graph in which `rows` (distinct) may move, for a model of the first `known` words."""
    own = links[rows][:, :known]
    degrees = np.diff(own.indptr)
    moving, degrees = rows[degrees > 0], degrees[degrees > 0]
    held = np.setdiff1d(own.indices, moving).astype(np.int32)
    places = np.empty(known, np.int32)
    places[np.concatenate([moving, held])] = np.arange(len(moving) + len(held))
    shares = np.repeat(1 / degrees, degrees).astype(np.float32)
    starts = np.concatenate([[0], np.cumsum(degrees)])
    shape = len(moving), len(moving) + len(held)
    return Graph(moving, held, sparse.csr_array((shares, places[own.indices], starts), shape))


@lru_cache(maxsize=8)
def synonym_links(
    vocabulary: Vocabulary, lexicon: Lexicon, amendments: Amendments
) -> sparse.csr_array:
    """Words × words, true for synonyms."""
    added, removed = (
        linked(vocabulary.numbers(chain(*edges)).reshape(-1, 2), len(vocabulary))
        for edges in (amendments.added, amendments.removed)
    )
    return (_lexicon_links(vocabulary, lexicon) + added) > removed


@lru_cache(maxsize=8)
def _lexicon_links(vocabulary: Vocabulary, lexicon: Lexicon) -> sparse.csr_array:
    pairs = np.column_stack(sparse.triu(lexicon.links).coords)
    return linked(vocabulary.numbers(lexicon.index)[pairs], len(vocabulary))
