"""Synonyms to retrofit with: a lexicon, and how the user's labels amend it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv
from scipy import sparse

from tacit_engine.arrays import Codes
from tacit_engine.model import Model
from tacit_engine.words.files.labels import Pair
from tacit_engine.words.scoring.triples import triples_of
from tacit_engine.words.vocabulary import UNKNOWN

WORDNET_FILE = Path(__file__).with_name("wordnet.tsv.gz")

Edge: TypeAlias = tuple[str, str]
"""Two synonyms, in alphabetical order."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Graphs are cached by a lexicon's identity, so keep the object."""

    index: dict[str, int]
    links: sparse.csr_array
    """Words × words, symmetric and boolean."""

    @classmethod
    def of(cls, table: pa.Table) -> Self:
        """From the columns `word` and `synonym`. A row counts in both directions."""
        columns = [table[name].cast(pa.string()) for name in ("word", "synonym")]
        ends = pc.dictionary_encode(pa.concat_arrays([each.combine_chunks() for each in columns]))
        index = {word: number for number, word in enumerate(ends.dictionary.to_pylist())}
        return cls(index, linked(np.asarray(ends.indices).reshape(2, -1).T, len(index)))

    def __contains__(self, edge: Edge) -> bool:
        first, second = (self.index.get(word) for word in edge)
        return first is not None and second is not None and bool(self.links[first, second])


def linked(pairs: Codes, size: int) -> sparse.csr_array:
    """The symmetric matrix of pairs × 2 word numbers, without loops or unknown words."""
    pairs = pairs[(pairs != UNKNOWN).all(axis=1) & (pairs[:, 0] != pairs[:, 1])]
    ends = pairs.ravel(), pairs[:, ::-1].ravel()
    return sparse.csr_array((np.ones(pairs.size, bool), ends), (size, size))


NO_LEXICON = Lexicon({}, sparse.csr_array((0, 0), dtype=bool))


@cache
def wordnet() -> Lexicon:
    """Every two single words that share a synset of Princeton WordNet 3.0."""
    return Lexicon.of(csv.read_csv(WORDNET_FILE, parse_options=csv.ParseOptions(delimiter="\t")))


class Amendments(Model):
    """The edges in which the labels differ from a lexicon. Equal amendments give equal models."""

    added: tuple[Edge, ...] = ()
    removed: tuple[Edge, ...] = ()


def amendments(lexicon: Lexicon, pairs: Iterable[Pair]) -> Amendments:
    """Add the labelled synonyms, and keep out every pair that is scored, held out or opposed.

    Pulling a scored pair together would raise f_T by itself, and a sweep would optimise that leak.
    """
    pairs = [pair for pair in pairs if pair.kind in ("synonym", "antonym")]
    triples = triples_of(pairs, held_out=False) + triples_of(pairs, held_out=True)
    barred = _edges((triple.anchor, triple.synonym) for triple in triples) | _edges(
        (pair.anchor, pair.word) for pair in pairs if pair.held_out or pair.kind == "antonym"
    )
    offered = _edges((pair.anchor, pair.word) for pair in pairs) - barred
    return Amendments(
        added=tuple(sorted(edge for edge in offered if edge not in lexicon)),
        removed=tuple(sorted(edge for edge in barred if edge in lexicon)),
    )


def _edges(pairs: Iterable[tuple[str, str]]) -> set[Edge]:
    return {(min(pair), max(pair)) for pair in pairs}
