"""Stored tables as the engine's objects, which are kept because caches key on their identity."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeAlias

import pyarrow as pa
from cachetools.func import ttl_cache

from tacit_engine.words.corpus import Corpus
from tacit_engine.words.retrofit.lexicon import NO_LEXICON, Lexicon, wordnet
from tacit_engine.words.scoring.metrics import Context
from tacit_engine.words.scoring.word_tests import Kind
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import Vocabulary

Load: TypeAlias = Callable[[str], pa.Table]
CorpusKeys: TypeAlias = tuple[str, str, str]
"""Its vocabulary, tokens and documents."""


class Shelf:
    """Every method takes the keys under which `load` finds tables."""

    def __init__(self, load: Load) -> None:
        self._load = load
        self.vocabulary = lru_cache(32)(self._vocabulary)
        # They expire, since a deleted model takes disk space for as long as it is mapped.
        self.vectors = ttl_cache(2048, ttl=600)(self._vectors)
        self.corpus = lru_cache(8)(self._corpus)
        self.lexicon = lru_cache(4)(self._lexicon)
        self.context = lru_cache(1)(self._context)

    def _vocabulary(self, key: str) -> Vocabulary:
        return Vocabulary(self._load(key))

    def _vectors(self, vocabulary: str, key: str) -> WordVectors:
        return WordVectors.from_table(self.vocabulary(vocabulary), self._load(key))

    def _corpus(self, keys: CorpusKeys) -> Corpus:
        vocabulary, tokens, documents = keys
        return Corpus(self.vocabulary(vocabulary), self._load(tokens), self._load(documents))

    def _lexicon(self, key: str) -> Lexicon:
        """Besides keys, it takes "wordnet" and "none"."""
        if key == "wordnet":
            return wordnet()
        return NO_LEXICON if key == "none" else Lexicon.of(self._load(key))

    def _context(self, corpus: CorpusKeys, tests: tuple[tuple[str, Kind, str], ...]) -> Context:
        """A test is its name, its kind and its key."""
        tables = {name: (kind, self._load(key)) for name, kind, key in tests}
        return Context(self.corpus(corpus), tables)


@cache
def shelf_of(load: Load) -> Shelf:
    return Shelf(load)
