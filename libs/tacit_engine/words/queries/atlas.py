"""The map of the whole vocabulary, which is a job for a worker."""

import numpy as np

from tacit_engine.arrays import Floats
from tacit_engine.devices import CPU
from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, silent
from tacit_engine.projection.geometry import principal_plane, standardised
from tacit_engine.projection.reducers import REDUCERS, Problem
from tacit_engine.words.vectors import WordVectors

MAX_WORDS = 50_000


def vocabulary_layout(vectors: WordVectors, limit: int, progress: Progress = silent) -> Floats:
    """A UMAP of the commonest `limit` words, centred, with a root-mean-square radius of 1."""
    if not 1 <= limit <= MAX_WORDS:
        raise InputError(
            f"The map holds 1 to {MAX_WORDS:,} words, not {limit:,}. Change the limit."
        )
    units, point_of_word = np.unique(vectors.units(slice(limit)), axis=0, return_inverse=True)
    positions = standardised(principal_plane(units))
    if len(units) > 3:  # A plane holds fewer exactly.
        one_class = np.zeros(len(units), np.int32)
        problem = Problem(units, units.shape[1], one_class, positions, 0, CPU)
        positions = REDUCERS["umap"](problem, progress)
    return standardised(positions[point_of_word])
