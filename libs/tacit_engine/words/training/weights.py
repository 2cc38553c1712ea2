"""The matrices that training changes."""

import math
from typing import NamedTuple

import numpy as np

from tacit_engine.arrays import Floats
from tacit_engine.simd import LINE
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.tables import Tables
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import Vocabulary


class Weights(NamedTuple):
    """Rows are padded to whole cache lines with zeros, which training leaves as zeros."""

    inputs: Floats
    """The word vectors."""
    outputs: Floats
    locks: Floats
    """What each word's updates are multiplied by."""


def aligned_zeros(rows: int, columns: int) -> Floats:
    """A matrix of at least this width, whose every row starts a cache line."""
    width = -(-columns // LINE) * LINE
    memory = np.zeros(rows * width + LINE, np.float32)
    start = -(memory.ctypes.data // memory.itemsize) % LINE
    return memory[start : start + rows * width].reshape(rows, width)


def initial_weights(tables: Tables, hyper: Hyperparameters, threads: int) -> Weights:
    """Word vectors start as in gensim, within ±1 / size.

    Outputs start at about unit length. From gensim's zeros, neither side can move the other at
    first, which costs CBOW much of a short run.
    """
    inputs = aligned_zeros(tables.words, hyper.size)
    outputs = aligned_zeros(tables.hot_rows_of(threads).start, hyper.size)
    random = np.random.default_rng(hyper.seed)
    for matrix, bound in (inputs, 1 / hyper.size), (outputs, math.sqrt(3 / hyper.size)):
        random.random(dtype=np.float32, out=matrix)
        matrix -= 0.5
        matrix *= 2 * bound
        matrix[:, hyper.size :] = 0
    outputs[tables.rows :] = np.tile(outputs[tables.hot], (threads - 1, 1))
    return Weights(inputs, outputs, np.ones(tables.words, np.float32))


def adopt(weights: Weights, vocabulary: Vocabulary, pretrained: WordVectors, lockf: float) -> None:
    """Start the words that a pretrained model knows from its vectors, and lock them."""
    index, unknown = pretrained.vocabulary.index, len(pretrained)
    rows = np.array([index.get(word, unknown) for word in vocabulary.words[: len(weights.inputs)]])
    shared = rows < unknown
    weights.inputs[shared, : pretrained.matrix.shape[1]] = pretrained.matrix[rows[shared]]
    weights.locks[shared] = lockf
    if shared.any():
        weights.outputs[:] = 0  # Random outputs would scatter what these words already know.
