"""How much of a training a GPU may do at once, and how far a row may then move.

Every update that is worked out before the others have landed pushes as if it were alone, so too
many at once overshoot. These constants come from simulating that, in `benchmarks/gpu/`.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tacit_engine.arrays import Floats
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.sampling import NOISE_EXPONENT, keep_chances

PLACES = 64
"""The consecutive positions in a tile. The first and last `window` serve only as context."""
MAX_WINDOW = 24
NOISE = 64
"""The noise words that a tile's positions share in one pass."""
_TILE_PUSH = 1.5
"""The most that a pass's rate × the predictions of one position may be."""
_ROW_PUSH = 3.0
"""The most that a row's rate × its predictions in all the tiles under way may be."""
_MIN_WAVES = 4000
"""A run has at least this many steps one after another, so that a slowed row still arrives."""
_MAX_PROGRAMS = 128
_MAX_PASSES = 32


@dataclass(frozen=True)
class Pace:
    centres: int
    """The positions that a tile trains."""
    predictions: int
    """How many a position takes part in, on average."""
    programs: int
    """The tiles under way at once."""
    input_limits: Floats
    """The highest rate for each word, which its repeats in a tile share. Few words reach theirs."""
    output_limits: Floats

    @classmethod
    def of(cls, counts: NDArray[np.int64], hyper: Hyperparameters) -> Self:
        """`counts` covers only the words to train."""
        kept = counts * keep_chances(counts, hyper.sample)
        centres = PLACES - 2 * hyper.window
        tiles = kept.sum() * hyper.epochs / centres
        programs = int(np.clip(tiles / _MIN_WAVES, 1, _MAX_PROGRAMS))

        # How often each word is expected in the tiles under way, as text and as noise.
        weights = counts**NOISE_EXPONENT
        as_text = np.maximum(programs * centres * kept / kept.sum(), 1)
        as_noise = programs * centres * hyper.negative * weights / weights.sum()
        context = hyper.window + 1
        predictions = context * (1 + hyper.negative)
        as_target = (as_text + as_noise) * (context if hyper.architecture == "skipgram" else 1)
        limits = (_ROW_PUSH / np.array([as_text * predictions, as_target])).astype(np.float32)
        return cls(centres, predictions, programs, *limits)

    def passes(self, alpha: float) -> int:
        """A large step is taken as this many small ones, each with noise words of its own."""
        return min(math.ceil(alpha * self.predictions / _TILE_PUSH), _MAX_PASSES)
