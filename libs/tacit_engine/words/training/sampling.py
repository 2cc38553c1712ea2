"""Which tokens are kept, and which words are drawn as noise (Mikolov et al., 2013)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tacit_engine.arrays import Codes, Doubles, Floats

NOISE_EXPONENT = 0.75


def keep_chances(counts: NDArray[np.int64], sample: float) -> Doubles:
    """The chance that a token of each word survives the thinning of frequent words."""
    if sample == 0:
        return np.ones(len(counts))
    rarity = sample * counts.sum() / counts
    chances: Doubles = np.minimum(np.sqrt(rarity) + rarity, 1)
    return chances


class NoiseTable(NamedTuple):
    """Walker's alias table: pick a word uniformly, then take it by its chance or else its alias."""

    chances: Floats
    words: Codes
    """A row of (word, alias) for each word. A look-up, unlike a branch, cannot be mispredicted."""


def noise_table(counts: NDArray[np.int64]) -> NoiseTable:
    """Draws each word in proportion to its count to the power 0.75."""
    weights = counts**NOISE_EXPONENT
    shares = weights / weights.mean()
    is_rich = shares >= min(1, shares.max())
    rich, poor = np.flatnonzero(is_rich), np.flatnonzero(~is_rich)
    # Lay the deficits end to end beside the surpluses. Each is met in full by the word whose
    # surplus lies at its start, and a word that so gives too much is repaid by the next.
    deficits = np.concatenate([[0], np.cumsum(1 - shares[poor])])
    surpluses = np.cumsum(shares[rich] - 1)[:-1]
    overdrafts = deficits[np.searchsorted(deficits[:-1], surpluses)] - surpluses

    words = np.arange(len(counts), dtype=np.int32)
    chances, aliases = shares.astype(np.float32), words.copy()
    aliases[poor] = rich[np.searchsorted(surpluses, deficits[:-1], side="right")]
    aliases[rich[:-1]] = rich[1:]
    chances[rich[:-1]] = 1 - overdrafts
    return NoiseTable(chances, np.column_stack([words, aliases]))
