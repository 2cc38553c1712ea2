"""The map of the whole vocabulary, which is a job for a worker."""

import numpy as np
from sklearn.manifold import TSNE

from tacit_engine.arrays import Floats
from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, silent
from tacit_engine.projection.geometry import principal_plane, standardised
from tacit_engine.words.queries.tsne import perplexity_for
from tacit_engine.words.vectors import WordVectors

MAX_WORDS = 50_000
_EXAGGERATIONS = (12, 1, 1)
_STAGE_ITERATIONS = 250
"""scikit-learn's shortest run. It has no callback, so progress is reported between such runs."""


def vocabulary_layout(vectors: WordVectors, limit: int, progress: Progress = silent) -> Floats:
    """The commonest `limit` words × 2, centred, with a root-mean-square radius of 1."""
    if not 1 <= limit <= MAX_WORDS:
        raise InputError(
            f"The map holds 1 to {MAX_WORDS:,} words, not {limit:,}. Change the limit."
        )
    units = vectors.units(slice(limit))
    positions = standardised(principal_plane(units))
    if len(units) <= 3 or not positions.any():  # A plane holds these exactly.
        return positions
    positions *= 1e-4  # The scale of scikit-learn's own start.
    for stage, exaggeration in enumerate(_EXAGGERATIONS):
        progress(stage / len(_EXAGGERATIONS), "Running t-SNE")
        tsne = TSNE(
            perplexity=perplexity_for(len(units)),
            early_exaggeration=exaggeration,
            max_iter=_STAGE_ITERATIONS,
            init=positions,
            random_state=0,
        )
        positions = np.asarray(tsne.fit_transform(units), np.float32)
    return standardised(positions)
