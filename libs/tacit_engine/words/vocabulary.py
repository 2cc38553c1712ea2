"""Words and their numbers."""

from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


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
