"""A corpus after tokenising, in the form in which it is stored and memory-mapped."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tacit_engine.arrays import Codes
from tacit_engine.words.vocabulary import Vocabulary


@dataclass(frozen=True)
class Corpus:
    vocabulary: Vocabulary
    """Every word that occurs."""
    token_table: pa.Table
    """One int32 column in one chunk, `token`: the documents' word numbers, end to end."""
    documents: pa.Table
    """A row per document: `end` (int64, where its tokens stop), and two dictionary columns that
    may hold nulls: `label`, and `split` ("train" or "test")."""

    @property
    def tokens(self) -> Codes:
        return np.asarray(self.token_table["token"].chunk(0))

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """Document i is `tokens[offsets[i] : offsets[i + 1]]`. No window crosses a boundary."""
        return np.concatenate([[0], self.documents["end"].to_numpy()])
