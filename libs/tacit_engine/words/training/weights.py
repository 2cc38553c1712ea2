"""The matrices that training changes."""

from typing import NamedTuple

import numpy as np

from tacit_engine.arrays import Floats
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.simd import LINE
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


def initial_weights(words: int, output_rows: int, hyper: Hyperparameters) -> Weights:
    """gensim's start: inputs uniform within ±1 / size, and outputs of zero."""
    inputs = aligned_zeros(words, hyper.size)
    np.random.default_rng(hyper.seed).random(dtype=np.float32, out=inputs)
    inputs -= 0.5
    inputs *= 2 / hyper.size
    inputs[:, hyper.size :] = 0
    return Weights(inputs, aligned_zeros(output_rows, hyper.size), np.ones(words, np.float32))


def adopt(weights: Weights, vocabulary: Vocabulary, pretrained: WordVectors, lockf: float) -> None:
    """Start the words that a pretrained model knows from its vectors, and lock them."""
    index, unknown = pretrained.vocabulary.index, len(pretrained)
    rows = np.array([index.get(word, unknown) for word in vocabulary.words[: len(weights.inputs)]])
    shared = rows < unknown
    weights.inputs[shared, : pretrained.matrix.shape[1]] = pretrained.matrix[rows[shared]]
    weights.locks[shared] = lockf
