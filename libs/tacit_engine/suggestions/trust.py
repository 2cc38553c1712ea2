"""How far can the picture be trusted? How many of each point's true neighbours stay near it."""

import numpy as np
from scipy.spatial import KDTree

from tacit_engine.arrays import Doubles, Floats
from tacit_engine.suggestions.results import Trust
from tacit_engine.suggestions.space import Neighbourhoods, some_of

NEAR = 30
"""Near a point means as near as this many others are."""
SAMPLE = 3000
"""Those others come from a sample, so in a large picture they stand for its nearest 1%."""
_FEW_PLACES = 4


def measure_trust(space: Neighbourhoods, positions: Floats, seed: int) -> tuple[Trust, Floats]:
    """The verdict on a picture of the space's rows, and each row's share of neighbours kept."""
    count = space.nearest.shape[1]
    sample = np.unique(
        positions[some_of(len(positions), np.random.default_rng(seed), SAMPLE)], axis=0
    )
    if min(len(space.first), len(sample)) < _FEW_PLACES:
        summary = "There are too few distinct points to judge the picture."
        return Trust(kept=1, chance=1, neighbours=count, summary=summary), np.ones_like(
            positions[:, 0]
        )

    near = min(max(count, min(NEAR, len(sample) // 10)), len(sample) - 1)
    # The nearest of the sample is the point itself.
    reach: Doubles = KDTree(sample).query(positions, [near + 1], workers=-1)[0][:, 0]
    places = positions[space.first].astype(np.float64)
    kept = np.zeros(len(positions), np.float32)
    for neighbour in space.nearest.T:
        kept += np.hypot(*(places[neighbour[space.place]] - positions).T) <= reach * (1 + 1e-9)
    kept /= count

    mean, chance = float(kept.mean()), near / (len(sample) - 1)
    within = f"{near} nearest points" if len(positions) <= SAMPLE else f"nearest {chance:.0%}"
    summary = (
        f"On average, {mean:.0%} of a row's {count} true neighbours are among its {within} in the "
        f"picture, against {chance:.0%} by chance."
    )
    return Trust(
        kept=mean, chance=chance, neighbours=count, summary=summary, notes=space.notes
    ), kept
