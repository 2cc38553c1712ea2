"""Is the winner really better? Intervals on a metric, and the models that it cannot separate."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from tacit_engine.arrays import Doubles
from tacit_engine.model import Model
from tacit_engine.words.advice.entrants import Entrant, Recipe
from tacit_engine.words.scoring.metrics import MetricInfo

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2
_DRAWS = 2000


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
    settings, repeats = _repeats(models)
    seeds = np.array([len(each) for each in repeats])
    averaging = np.zeros((len(models), len(repeats)))
    for place, members in enumerate(repeats):
        averaging[members, place] = 1 / len(members)
    means = merits @ averaging
    best = int(means.argmax())

    # One unit says nothing of how units vary, and leaving it out would overstate the certainty.
    resampled = all(sample.shape[1] > 1 for sample in samples)
    random = np.random.default_rng(0)
    errors = [(_errors(each, random), each.shape[1] - 1) for each in samples if resampled]
    contrasts = averaging - averaging[:, [best]]
    noises = [_Noise((draws @ contrasts).var(axis=0), freedom) for draws, freedom in errors]
    spread = None
    if freedom := int(seeds.sum() - len(seeds)):
        spread = float(np.sqrt(sum(len(r) * merits[r].var() for r in repeats) / freedom))
        noises.append(_Noise(spread**2 * (1 / seeds + 1 / seeds[best]), freedom))

    # Any of the rivals might have come out on top by luck, so they share the error rate.
    judged = resampled and bool(noises)
    margins = _margins(noises, _TAIL / max(len(repeats) - 1, 1)) if judged else None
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
        clear=len(repeats) > 1 and tied.sum() == 1,
        seed_spread=spread,
        summary=_summary(int(tied.sum()) - 1, len(repeats) - 1, resampled, judged, spread),
    )


def _repeats(models: list[Entrant]) -> tuple[list[int], list[list[int]]]:
    """Each model's settings, by number, and for each settings a model for each of its seeds."""
    numbers: dict[Recipe, int] = {}
    settings = [numbers.setdefault(model.recipe("seed"), len(numbers)) for model in models]
    seeds: defaultdict[int, dict[Recipe, int]] = defaultdict(dict)
    for at, model in enumerate(models):
        seeds[settings[at]].setdefault(model.recipe(), at)
    return settings, [list(each.values()) for each in seeds.values()]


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
    return np.asarray(-stdtrit(freedom, tail) * np.sqrt(total))


def _summary(tied: int, rivals: int, resampled: bool, judged: bool, spread: float | None) -> str:
    if not resampled:
        return "One anchor or test item cannot tell models apart. Label more, and ask again."
    if not judged:
        return "This metric has no test items to resample. Repeat a model with other seeds."
    if not rivals:
        return "There are no other settings to compare with."
    luck = "" if spread is not None else " Repeat it with other seeds to allow for training's luck."
    if not tied:
        return f"The best is ahead of all other settings, beyond chance.{luck}"
    return f"The best cannot be told from {tied:,} of the {rivals:,} other settings."
