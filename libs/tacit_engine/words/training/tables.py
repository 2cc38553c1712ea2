"""What a training works out once from the word counts, and every thread then reads."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tacit_engine.arrays import Floats
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.huffman import Paths, huffman_paths
from tacit_engine.words.training.sampling import NoiseTable, keep_chances, noise_table

PRIVATE_FORKS = 64
"""Each thread trains its own copy of this many forks nearest the root. Every example writes to
them, so sharing them would make two cores no faster than one."""


class Tables(NamedTuple):
    """The output matrix has rows for the words, if there is negative sampling, then, if there is
    hierarchical softmax, for the shared forks and for each thread's private forks."""

    keep: Floats
    """Each word's chance of being kept, then a 0 for all the words below `min_count`."""
    noise: NoiseTable
    paths: Paths
    """All empty without hierarchical softmax."""
    word_rows: int
    shared_forks: int
    private_forks: int

    @property
    def words(self) -> int:
        return len(self.noise.words)

    @property
    def shared_rows(self) -> int:
        return self.word_rows + self.shared_forks


def make_tables(counts: NDArray[np.int64], hyper: Hyperparameters) -> Tables:
    """`counts` covers only the words to train."""
    words = len(counts)
    forks = words - 1 if hyper.hs else 0
    return Tables(
        keep=np.append(keep_chances(counts, hyper.sample), 0).astype(np.float32),
        noise=noise_table(counts),
        paths=huffman_paths(counts) if hyper.hs else _no_paths(words),
        word_rows=words if hyper.negative else 0,
        shared_forks=max(forks - PRIVATE_FORKS, 0),
        private_forks=min(forks, PRIVATE_FORKS),
    )


def _no_paths(words: int) -> Paths:
    shape = words, 0
    return Paths(np.zeros(words, np.int32), np.zeros(shape, np.int32), np.zeros(shape, np.int8))
