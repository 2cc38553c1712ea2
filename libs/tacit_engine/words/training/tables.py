"""What a training works out once from the word counts, and every thread then reads."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tacit_engine.arrays import Floats
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.huffman import Paths, huffman_paths
from tacit_engine.words.training.sampling import NoiseTable, keep_chances, noise_table

_TOKENS_PER_HOT_ROW = 50_000
"""A copy learns from one thread's share of the run, so a short run can afford only a few."""
_MOST_HOT_ROWS = 1024
_FEWEST_HOT_FORKS = 64
"""Half of every path runs through these."""


class Tables(NamedTuple):
    """The output matrix has rows for the forks, if there is hierarchical softmax, and then for the
    words, if there is negative sampling. Each further thread's copy of the hot rows follows."""

    keep: Floats
    """Each word's chance of being kept, then a 0 for all the words below `min_count`."""
    noise: NoiseTable
    paths: Paths
    """All empty without hierarchical softmax."""
    forks: int
    rows: int
    """Those of the output matrix, without the copies."""
    hot: range
    """The rows of the forks nearest the root and of the commonest words. They are written so often
    that sharing them can make two cores no faster than one, so each thread trains its own."""

    @property
    def words(self) -> int:
        return len(self.noise.words)

    def hot_rows_of(self, thread: int) -> range:
        start = self.rows + (thread - 1) * len(self.hot) if thread else self.hot.start
        return range(start, start + len(self.hot))


def make_tables(counts: NDArray[np.int64], hyper: Hyperparameters, threads: int = 1) -> Tables:
    """`counts` covers only the words to train."""
    words = len(counts)
    forks = words - 1 if hyper.hs else 0
    rows = forks + (words if hyper.negative else 0)
    each = min(int(counts.sum()) * hyper.epochs // threads // _TOKENS_PER_HOT_ROW, _MOST_HOT_ROWS)
    return Tables(
        keep=np.append(keep_chances(counts, hyper.sample), 0).astype(np.float32),
        noise=noise_table(counts),
        paths=huffman_paths(counts) if hyper.hs else _no_paths(words),
        forks=forks,
        rows=rows,
        hot=range(max(forks - max(each, _FEWEST_HOT_FORKS), 0), min(forks + each, rows)),
    )


def _no_paths(words: int) -> Paths:
    shape = words, 0
    return Paths(np.zeros(words, np.int32), np.zeros(shape, np.int32), np.zeros(shape, np.int8))
