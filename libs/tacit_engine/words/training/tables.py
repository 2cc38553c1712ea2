"""What a training works out once from the word counts, and every thread then reads."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tacit_engine.arrays import Floats
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.huffman import Paths, huffman_paths
from tacit_engine.words.training.sampling import NoiseTable, keep_chances, noise_table


class Tables(NamedTuple):
    keep: Floats
    """Each word's chance of being kept, then a 0 for all the words below `min_count`."""
    noise: NoiseTable
    paths: Paths
    """All empty without hierarchical softmax."""
    forks: int
    """The output matrix has a row for each fork, then, with negative sampling, for each word."""
    output_rows: int


def make_tables(counts: NDArray[np.int64], hyper: Hyperparameters) -> Tables:
    """`counts` covers only the words to train."""
    words = len(counts)
    keep = np.append(keep_chances(counts, hyper.sample), 0).astype(np.float32)
    forks = words - 1 if hyper.hs else 0
    paths = huffman_paths(counts) if forks else _no_paths(words)
    return Tables(keep, noise_table(counts), paths, forks, forks + words * bool(hyper.negative))


def _no_paths(words: int) -> Paths:
    shape = words, 0
    return Paths(np.zeros(words, np.int32), np.zeros(shape, np.int32), np.zeros(shape, np.int8))
