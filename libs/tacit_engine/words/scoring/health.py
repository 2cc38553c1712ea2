"""Whether a model's scores can be believed. An undertrained model can top f_T with junk."""

from typing import Literal, TypeAlias

import numpy as np

from tacit_engine.words.vectors import WordVectors

Health: TypeAlias = Literal["ok", "collapsed", "diverged"]

MESSAGES: dict[Health, str] = {
    "ok": "The vectors are finite and point in many directions.",
    "collapsed": (
        "Nearly all words point the same way, so neighbours and scores mean little. "
        "Train for more epochs, or raise alpha or sample."
    ),
    "diverged": "Training blew up, so the vectors mean nothing. Lower alpha.",
}
COLLAPSED_COSINE = 0.75
"""Trained models lie between about 0.1 and 0.7, and undertrained ones above this."""
_COMMONEST = 5000
"""Rare words huddle together even in a good model, so they are not judged."""


def health(vectors: WordVectors, diverged: bool) -> Health:
    """`diverged` is the trainer's own verdict."""
    if diverged or not np.isfinite(vectors.norms).all():
        return "diverged"
    if not vectors.norms.any() or mean_cosine(vectors) > COLLAPSED_COSINE:
        return "collapsed"
    return "ok"


def mean_cosine(vectors: WordVectors) -> float:
    """The mean over all pairs of common words, from the length of their sum."""
    units = vectors.units(slice(_COMMONEST))
    total = units.sum(axis=0, dtype=np.float64)
    pairs = len(units) * (len(units) - 1)
    return float((total @ total - np.vdot(units, units)) / pairs) if pairs else 0.0
