"""Words and their numbers."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tacit_engine.arrays import Codes
from tacit_engine.words.tokeniser import normalise

UNKNOWN = -1
"""The number of a word that a vocabulary or a model lacks."""


class Vocabulary:
    """A table of `word` and `count`, commonest first. Imported vectors have null counts.

    A corpus's models all share its vocabulary: each knows the first so many words.
    """

    def __init__(self, table: pa.Table) -> None:
        self.table = table

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def words(self) -> list[str]:
        return list(self.table["word"].to_pylist())

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        return np.asarray(self.table["count"].fill_null(0), np.int64)

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's number."""
        return {word: number for number, word in enumerate(self.words)}

    def find(self, word: str) -> int:
        """A word's number, or failing that the number of “Paris” for “paris” and the reverse."""
        if word in self.index:
            return self.index[word]
        plain = normalise(word)
        return self.index[plain] if plain in self.index else self._variants.get(plain, UNKNOWN)

    def numbers(self, words: Iterable[str]) -> Codes:
        return np.fromiter(map(self.find, words), np.int32)

    @cached_property
    def _variants(self) -> dict[str, int]:
        """The commonest word behind each spelling that the tokeniser would have changed."""
        variants: dict[str, int] = {}
        for number, word in enumerate(self.words):
            if not (word.isascii() and word.islower()):
                variants.setdefault(normalise(word), number)
        return variants
