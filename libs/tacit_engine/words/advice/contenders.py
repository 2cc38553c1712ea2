"""Is the winner really better? Intervals on a metric, and the models that it cannot separate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from tacit_engine.arrays import Doubles, Rows
from tacit_engine.model import Model
from tacit_engine.words.advice.entrants import Entrant, distinct, pooled
from tacit_engine.words.scoring.metrics import MetricInfo

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2
_DRAWS = 2000
_FEW = 10


class Standing(Model):
    id: str
    value: float
    low: float | None
    high: float | None
    """Where the value would lie on endless test items of the same kind. The intervals hold for all
    the models at once, and so also for the one that was picked for its value."""
    tied: bool
    """Its settings cannot be told from the best's. The best is tied with itself."""
    behind: float
    """How far its settings' mean over their seeds falls short of the best's."""
    margin: float | None
    """The most that chance could put it behind."""
    seeds: int
    """How many seeds its settings have been trained with."""


class Contest(Model):
    models: list[Standing]
    """The healthy models that have the metric. The first is the best of the best settings."""
    clear: bool
    """Whether there are other settings, and the best beat them all."""
    seed_spread: float | None
    """The metric's standard deviation between seeds, once any settings have been repeated."""
    summary: str


class _Noise(NamedTuple):
    """One source of chance."""

    variance: Doubles
    freedom: int


def contest(models: list[Entrant], metric: MetricInfo, samples: Sequence[Doubles]) -> Contest:
    """Each sample is models × independent test units, and adds its mean to the metric."""
    if not models:
        summary = f"No healthy model has a value of {metric.label} yet."
        return Contest(models=[], clear=False, seed_spread=None, summary=summary)
    merits = np.array([model.merit(metric) for model in models])
    settings, averaging = pooled(models, "seed")
    means = averaging @ merits
    seeds, spread = _repeats(models, settings, metric)
    best = int(means.argmax())

    # One unit says nothing of how units vary, and leaving it out would overstate the certainty.
    units = min((sample.shape[1] for sample in samples), default=None)
    random = np.random.default_rng(0)
    errors = [(_errors(each, random), each.shape[1] - 1) for each in samples if units != 1]
    by_settings = [(averaging @ draws.T, freedom) for draws, freedom in errors]
    noises = [_Noise((each - each[best]).var(axis=1), freedom) for each, freedom in by_settings]
    if spread is not None:
        noises.append(_Noise(spread**2 * (1 / seeds + 1 / seeds[best]), int(np.sum(seeds - 1))))

    # Any of the rivals might have come out on top by luck, so they share the error rate.
    judged = units != 1 and bool(noises)
    margins = _margins(noises, _TAIL / max(len(seeds) - 1, 1)) if judged else None
    behind = means[best] - means
    tied = behind <= (np.inf if margins is None else margins)
    reach = _reach(errors) if errors else None
    standings = [
        Standing(
            id=models[at].id,
            value=(value := models[at].metrics[metric.name]),
            low=None if reach is None else value - reach[at],
            high=None if reach is None else value + reach[at],
            tied=tied[settings[at]],
            behind=behind[settings[at]],
            margin=None if margins is None else margins[settings[at]],
            seeds=seeds[settings[at]],
        )
        for at in np.lexsort((-merits, behind[settings]))
    ]
    return Contest(
        models=standings,
        clear=len(seeds) > 1 and tied.sum() == 1,
        seed_spread=spread,
        summary=_summary(int(tied.sum()) - 1, len(seeds) - 1, units, spread is not None),
    )


def _repeats(
    models: list[Entrant], settings: Rows, metric: MetricInfo
) -> tuple[Rows, float | None]:
    """How many seeds each settings has had, and the pooled standard deviation between seeds."""
    originals = {model.id for model in distinct(models)}
    kept = [at for at, model in enumerate(models) if model.id in originals]
    groups, merits = settings[kept], np.array([models[at].merit(metric) for at in kept])
    seeds = np.bincount(groups)
    deviations = merits - (np.bincount(groups, merits) / seeds)[groups]
    freedom = len(kept) - len(seeds)
    return seeds, float(np.sqrt(deviations @ deviations / freedom)) if freedom else None


def _errors(sample: Doubles, random: np.random.Generator) -> Doubles:
    """Draws × models: how far the mean moves when the units are drawn again, alike for all."""
    units = sample.shape[1]
    # Drawing one fewer makes the bootstrap's variance unbiased.
    counts = random.multinomial(units - 1, np.full(units, 1 / units), _DRAWS)
    return np.asarray((counts / (units - 1) - 1 / units) @ sample.T)


def _reach(errors: list[tuple[Doubles, int]]) -> Doubles:
    """Half the width of each interval, from the largest standardised error in each draw."""
    total = np.sum([draws for draws, _ in errors], axis=0)
    largest = (np.abs(total) / np.maximum(total.std(axis=0), 1e-12)).max(axis=1)
    tail = min(float(ndtr(-np.quantile(largest, CONFIDENCE))), _TAIL)
    return _margins([_Noise(draws.var(axis=0), freedom) for draws, freedom in errors], tail)


def _margins(noises: list[_Noise], tail: float) -> Doubles:
    """Student's t with Satterthwaite's degrees of freedom, since there may be only a few units."""
    variances = np.maximum([noise.variance for noise in noises], 1e-24)
    total = variances.sum(axis=0)
    freedom = total**2 / (variances**2 / [[noise.freedom] for noise in noises]).sum(axis=0)
    return np.asarray(-stdtrit(freedom, tail) * np.sqrt(total)).round(9)


def _summary(tied: int, rivals: int, units: int | None, repeated: bool) -> str:
    """`units` is the size of the smallest sample, if there is any."""
    if units == 1:
        return "One anchor or test item cannot tell models apart. Label more, and ask again."
    if units is None and not repeated:
        return "This metric has no test items to resample. Repeat a model with other seeds."
    if not rivals:
        return "There are no other settings to compare with."
    if not tied:
        luck = "" if repeated else " Repeat it with other seeds to allow for training's luck."
        return f"The best is ahead of all other settings, beyond chance.{luck}"
    few = f" Only {units} anchors or test items are scored." if units and units < _FEW else ""
    return f"The best cannot be told from {tied:,} of the {rivals:,} other settings.{few}"
