"""The multi-scale grid: each round halves the spacing around the best trial so far."""

from collections.abc import Sequence
from itertools import pairwise

from tacit_engine.sweeps.axes import Axis, halfway
from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.declarations import Value
from tacit_engine.sweeps.plans import crossed, planned
from tacit_engine.sweeps.trials import Trial
from tacit_engine.words.hyperparameters import Hyperparameters


def current_round(config: SweepConfig, trials: Sequence[Trial]) -> list[Hyperparameters]:
    """The grid of the first round that is unfinished, or of the last, found by replaying them."""
    finished = {trial.hyperparameters: trial.merit for trial in trials if trial.state != "pending"}
    axes, grid = config.axes(), planned(config)
    earlier: list[Hyperparameters] = []
    for _ in range(config.rounds - 1):
        if not all(point in finished for point in grid):
            break
        earlier += grid
        merits = {point: merit for point in earlier if (merit := finished[point]) is not None}
        if not merits:
            break
        best = max(merits, key=merits.__getitem__)
        finer = {
            name: _around(axis, getattr(best, name), {getattr(point, name) for point in earlier})
            for name, axis in axes.items()
        }
        grid = crossed(config, finer)
    return grid


def _around(axis: Axis, best: Value, tried: set[Value]) -> list[Value]:
    """The best value, and those halfway to the tried values on either side of it."""
    if axis.info.scale == "category":
        return [best]
    ordered = sorted(tried)
    place = ordered.index(best)
    near = ordered[max(place - 1, 0) : place + 2]
    return sorted({best, *({halfway(axis, *gap) for gap in pairwise(near)} - tried)})
