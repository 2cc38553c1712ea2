"""A model's word vectors, in the form in which they are stored and memory-mapped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Codes, Floats
from tacit_engine.words.vocabulary import UNKNOWN, Vocabulary


@dataclass(frozen=True)
class WordVectors:
    vocabulary: Vocabulary
    matrix: Floats
    """A row for each of the vocabulary's first `len(matrix)` words."""
    norms: Floats

    @classmethod
    def of(cls, vocabulary: Vocabulary, matrix: Floats) -> Self:
        matrix = np.ascontiguousarray(matrix, np.float32)
        return cls(vocabulary, matrix, np.sqrt(np.vecdot(matrix, matrix)))

    @classmethod
    def from_table(cls, vocabulary: Vocabulary, table: pa.Table) -> Self:
        """A read-only view of what `to_table` made, without a copy."""
        vectors, norms = table["vector"].chunk(0), table["norm"].chunk(0)
        return cls(
            vocabulary, vectors.flatten().to_numpy().reshape(len(norms), -1), norms.to_numpy()
        )

    def to_table(self) -> pa.Table:
        vectors = pa.FixedSizeListArray.from_arrays(self.matrix.ravel(), self.matrix.shape[1])
        return pa.table({"vector": vectors, "norm": self.norms})

    def __len__(self) -> int:
        return len(self.matrix)

    def rows(self, words: Iterable[str]) -> Codes:
        """Each word's row, or UNKNOWN."""
        return among_first(self.vocabulary.numbers(words), len(self))

    def units(self, rows: Codes | slice) -> Floats:
        """Those rows at length 1. A zero or diverged vector has no direction, and gives zeros."""
        return divided(self.matrix[rows], self.norms[rows][:, None])


def rows_in(models: Sequence[WordVectors], words: Sequence[str]) -> Codes:
    """Models × words: each word's row, or UNKNOWN. A shared vocabulary is searched once."""
    found = {each: each.numbers(words) for each in {model.vocabulary for model in models}}
    numbers = np.array([found[model.vocabulary] for model in models], np.int32)
    lengths = np.array([len(model) for model in models], np.int32)
    return among_first(numbers.reshape(len(models), len(words)), lengths[:, None])


def among_first(numbers: Codes, count: int | Codes) -> Codes:
    """The word numbers as rows of a model that knows the first `count` words."""
    return np.where(numbers < count, numbers, UNKNOWN)


def divided(values: Floats, norms: Floats) -> Floats:
    """`values / norms`, with 0 wherever the norm is zero or not finite."""
    usable = (norms > 0) & (norms < np.inf)
    if usable.all():  # A masked division is several times slower.
        return values / norms
    quotients: Floats = np.divide(values, norms, out=np.zeros_like(values), where=usable)
    return quotients
