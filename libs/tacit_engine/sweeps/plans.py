"""The trials that can be listed before any has run."""

import random
from collections.abc import Iterable, Mapping
from itertools import product

from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.declarations import Value, hyperparameters
from tacit_engine.words.hyperparameters import Hyperparameters

_PATIENCE = 5000
"""After this many repeats in a row, random draws have used up the space."""


def total_trials(config: SweepConfig) -> int:
    """How many trials the sweep runs. A multi-scale sweep may need fewer."""
    return config.grid_trials() if config.strategy == "multiscale" else len(planned(config))


def planned(config: SweepConfig) -> list[Hyperparameters]:
    """Every trial of a grid or random sweep, a multi-scale sweep's first round, or as many
    random trials as a Bayesian sweep runs, of which it starts with the first few."""
    if config.strategy in ("grid", "multiscale"):
        return crossed(config, {name: axis.grid() for name, axis in config.axes().items()})
    return drawn(config, config.trials)


def crossed(config: SweepConfig, values: Mapping[str, Iterable[Value]]) -> list[Hyperparameters]:
    """Every combination of the values."""
    return [trial_at(config, values, point) for point in product(*values.values())]


def trial_at(config: SweepConfig, names: Iterable[str], point: Iterable[Value]) -> Hyperparameters:
    return hyperparameters(config.fixed | dict(zip(names, point, strict=True)))


def drawn(config: SweepConfig, count: int) -> list[Hyperparameters]:
    """So many distinct random trials, or as many as the space has."""
    named = config.axes()
    axes = named.values()
    draw = random.Random(config.seed).random
    points: dict[tuple[Value, ...], None] = {}
    if config.strategy == "bayes":
        defaults = (a.info.default if a.info.default in a else a.at(0.5) for a in axes)
        points[tuple(defaults)] = None
    repeats = 0
    while len(points) < count and repeats < _PATIENCE:
        point = tuple(axis.at(draw()) for axis in axes)
        repeats = repeats + 1 if point in points else 0
        points[point] = None
    return [trial_at(config, named, point) for point in points]
