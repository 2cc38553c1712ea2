"""The tree of hierarchical softmax, in which common words have short paths."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tacit_engine.arrays import Codes


class Paths(NamedTuple):
    """Each word's way up to the root. The V − 1 forks are numbered from the lightest."""

    lengths: Codes
    forks: Codes
    """Words × the longest path. A shorter path is padded with its own first fork."""
    turns: NDArray[np.int8]
    """The side of each fork that the word is on, −1 or +1, and 0 in the padding."""


def huffman_paths(counts: NDArray[np.int64]) -> Paths:
    """`counts` must be in descending order, and at least two."""
    words = len(counts)
    children = _join_lightest(counts.tolist())
    root = len(children)
    parents, sides = np.full(root + 1, root, np.int32), np.zeros(root + 1, np.int8)
    parents[children] = np.repeat(np.arange(words, root + 1), 2)
    sides[children] = np.tile([1, -1], words - 1)

    nodes: Codes = np.arange(words, dtype=np.int32)
    forks, turns = [], []
    while (nodes != root).any():
        forks.append(np.where(nodes != root, parents[nodes], parents[:words]) - words)
        turns.append(sides[nodes])
        nodes = parents[nodes]
    lengths = np.count_nonzero(turns, axis=0).astype(np.int32)
    return Paths(lengths, np.column_stack(forks), np.column_stack(turns))


def _join_lightest(weights: list[int]) -> list[int]:
    """The two children of each fork in turn. Nodes are numbered words first, then forks."""
    words = len(weights)
    children = []
    # Forks are made in order of weight, so the lightest node is the next word or the next fork.
    word, fork = words - 1, words
    for _ in range(words - 1):
        for _ in range(2):
            if word >= 0 and (fork == len(weights) or weights[word] <= weights[fork]):
                children.append(word)
                word -= 1
            else:
                children.append(fork)
                fork += 1
        weights.append(weights[children[-2]] + weights[children[-1]])
    return children
