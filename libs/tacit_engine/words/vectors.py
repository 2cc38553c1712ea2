"""A model's word vectors, in the form in which they are stored and memory-mapped."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Floats
from tacit_engine.words.vocabulary import Vocabulary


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
