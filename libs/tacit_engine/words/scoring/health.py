"""Whether a model's scores can be believed. An undertrained model can top f_T with junk."""

import math
from typing import Literal, TypeAlias

import numpy as np

from tacit_engine.words.vectors import WordVectors, divided

Health: TypeAlias = Literal["ok", "collapsed", "untrained", "diverged"]

MESSAGES: dict[Health, str] = {
    "ok": "The vectors are finite and point in many directions.",
    "collapsed": (
        "Nearly all words point the same way, so neighbours and scores mean little. "
        "Train for more epochs, or raise alpha or sample."
    ),
    "untrained": (
        "The words lie as random vectors would, so neighbours and scores mean nothing. "
        "Train for more epochs, or raise alpha or sample."
    ),
    "diverged": "Training blew up, so the vectors mean nothing. Lower alpha.",
}
COLLAPSED_COSINE = 0.75
"""Trained models lie between about 0.1 and 0.7, and undertrained ones above this."""
UNTRAINED_STRUCTURE = 1.2
"""Random vectors have 1, barely trained ones up to about 1.15, and trained ones 1.3 to 10."""
_SAMPLED_WORDS = 1000
_FEWEST_WORDS, _FEWEST_DIMENSIONS = 100, 16
"""With fewer, a trained model can look random."""
_COMMONEST = 5000
"""Rare words huddle together even in a good model, so they are not judged."""


def health(vectors: WordVectors, diverged: bool) -> Health:
    """`diverged` is the trainer's own verdict."""
    if diverged or not np.isfinite(vectors.norms).all():
        return "diverged"
    if not vectors.norms.any() or mean_cosine(vectors) > COLLAPSED_COSINE:
        return "collapsed"
    words, size = vectors.matrix.shape
    judged = words >= _FEWEST_WORDS and size >= _FEWEST_DIMENSIONS
    return "untrained" if judged and structure(vectors) < UNTRAINED_STRUCTURE else "ok"


def mean_cosine(vectors: WordVectors) -> float:
    """The mean over all pairs of common words, from the length of their sum."""
    units = vectors.units(slice(_COMMONEST))
    total = units.sum(axis=0, dtype=np.float64)
    pairs = len(units) * (len(units) - 1)
    return float((total @ total - np.vdot(units, units)) / pairs) if pairs else 0.0


def structure(vectors: WordVectors) -> float:
    """The mean fourth power of common words' cosines, over that of random directions.

    Any cluster or favoured axis raises it. The words' mean direction is taken out first, since
    training moves them all one way before it tells them apart.
    """
    common = min(len(vectors), _COMMONEST)
    units = vectors.units(slice(0, common, math.ceil(common / _SAMPLED_WORDS)))
    total = units.sum(axis=0)
    mean = divided(total, np.linalg.norm(total, axis=0, keepdims=True))
    rest = WordVectors.of(vectors.vocabulary, units - np.outer(units @ mean, mean))
    units = rest.units(slice(None))
    squares = np.square(units @ units.T)
    np.fill_diagonal(squares, 0)
    size = units.shape[1] - 1
    found = float(np.vdot(squares, squares)) / (len(units) * (len(units) - 1))
    return float(found * size * (size + 2) / 3)
