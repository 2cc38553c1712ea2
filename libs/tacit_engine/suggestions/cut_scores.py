"""The evidence check's two-class vote, for every cut of an ordering in one pass."""

import numpy as np
from numba import njit

from tacit_engine.arrays import Codes, Doubles, Floats

MIN_SHARE = 0.05
"""Each side of a cut needs this share of the rows."""


@njit(cache=True, nogil=True)
def cut_scores(nearest: Codes, weights: Floats, orderings: Codes, bars: int) -> Doubles:
    """Orderings × cuts of balanced accuracy, or 0 where a side is too small.

    An ordering gives each row a bar, and cut i parts the bars up to i from those above. `nearest`
    is rows × neighbours, and `weights` is what each rank of neighbour counts for.
    """
    rows = len(nearest)
    scores = np.zeros((len(orderings), bars - 1))
    votes = np.empty(bars, np.float32)
    for index, bar_of in enumerate(orderings):
        below = np.cumsum(np.bincount(bar_of, minlength=bars))
        # Votes are divided by class size, so a side wins with more than its share of them.
        needed = (below / rows * weights.sum()).astype(np.float32)
        wins = np.zeros((bars, bars), np.int32)
        for row in range(rows):
            votes[:] = 0
            for rank, neighbour in enumerate(nearest[row]):
                votes[bar_of[neighbour]] += weights[rank]
            own, low = wins[bar_of[row]], np.float32(0)
            for cut in range(bars - 1):
                low += votes[cut]
                own[cut] += low >= needed[cut]
        for cut in range(bars - 1):
            above = rows - below[cut]
            if min(below[cut], above) >= MIN_SHARE * rows:
                right, wrong = wins[: cut + 1, cut].sum(), wins[cut + 1 :, cut].sum()
                scores[index, cut] = (right / below[cut] + 1 - wrong / above) / 2
    return scores
