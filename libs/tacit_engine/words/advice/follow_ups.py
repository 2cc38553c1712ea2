"""What to train next, as ordinary sweeps."""

import math
from collections.abc import Mapping
from itertools import count, islice
from typing import NamedTuple

from pydantic import ValidationError

from tacit_engine.errors import InputError
from tacit_engine.sweeps.config import Range, SweepConfig
from tacit_engine.sweeps.declarations import (
    HyperparameterInfo,
    Value,
    describe_hyperparameters,
)
from tacit_engine.sweeps.plans import drawn
from tacit_engine.words.advice.entrants import Entrant, ranked
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.scoring.metrics import MetricInfo

Brushes = Mapping[str, list[Value] | Range]
"""By hyperparameter or metric, the values to stay within."""


class FollowUp(NamedTuple):
    config: SweepConfig
    pretrained: str | None


def more_within(
    models: list[Entrant], brushes: Brushes, objective: MetricInfo, trials: int
) -> FollowUp:
    """A search of the brushed ranges, and elsewhere of the span of the models that lie in them."""
    trained = [model for model in models if model.hyperparameters]
    leading = ranked(trained, objective)
    usable = leading or trained
    inside = [model for model in usable if _lies_within(model, brushes)]
    pretrained = next((model.pretrained for model in inside or usable), None)
    # The span of one model would leave nothing to search.
    guides = [m for m in (inside if len(inside) > 1 else usable) if m.pretrained == pretrained]
    settings = [model.hyperparameters or Hyperparameters() for model in guides]

    space = {
        info.name: _allowed(info, brushes[info.name])
        if info.name in brushes
        else _span(info, [getattr(each, info.name) for each in settings])
        for info in describe_hyperparameters()
    }
    if pretrained is None:
        del space["lockf"]
    negative = space["negative"]
    if space["hs"] != [True] and isinstance(negative, Range):
        space["negative"] = Range(low=max(negative.low, 1), high=negative.high)
    fixed = {n: each[0] for n, each in space.items() if isinstance(each, list) and len(each) == 1}
    if len(fixed) == len(space):
        raise InputError("Nothing varies within these brushes. Brush a range of a hyperparameter.")
    try:
        config = SweepConfig(
            space={name: entry for name, entry in space.items() if name not in fixed},
            fixed=fixed,
            strategy="bayes" if leading else "random",
            objective=objective.name,
            informed=True,
        )
    except ValidationError as error:
        raise InputError(error.errors()[0]["msg"].removeprefix("Value error, ")) from error
    tried = {model.hyperparameters for model in trained if model.pretrained == pretrained}
    if not (untried := len(set(drawn(config, len(tried) + trials)) - tried)):
        raise InputError("Every setting within these brushes has been trained. Widen them.")
    return FollowUp(config.model_copy(update={"trials": min(trials, untried)}), pretrained)


def other_seeds(model: Entrant, models: list[Entrant], seeds: int) -> FollowUp:
    """The model's settings, with the lowest seeds that they have yet to be trained with."""
    if model.hyperparameters is None:
        raise InputError("An imported model cannot be trained again. Choose a trained one.")
    twins = (each.hyperparameters for each in models if each.recipe("seed") == model.recipe("seed"))
    used = {twin.seed for twin in twins if twin}
    unused = islice((seed for seed in count() if seed not in used), seeds)
    fixed = model.hyperparameters.model_dump(exclude={"seed"})
    return FollowUp(SweepConfig(space={"seed": list(unused)}, fixed=fixed), model.pretrained)


def _lies_within(model: Entrant, brushes: Brushes) -> bool:
    values = dict(model.hyperparameters or ()) | model.metrics
    return all(name in values and _holds(brush, values[name]) for name, brush in brushes.items())


def _holds(brush: list[Value] | Range, value: Value) -> bool:
    if isinstance(brush, list):
        return value in brush
    return not isinstance(value, str) and brush.low <= value <= brush.high


def _span(info: HyperparameterInfo, values: list[Value]) -> list[Value] | Range:
    """`values` are best first. Searching among seeds would only find luck."""
    if len(set(values)) < 2 or info.name == "seed":
        return values[:1] or [info.default]
    if info.choices:
        return sorted(set(values))
    return Range(low=float(min(values)), high=float(max(values)))


def _allowed(info: HyperparameterInfo, brush: list[Value] | Range) -> list[Value] | Range:
    """A brush is drawn by hand, so it may end between whole numbers or beyond the limits."""
    if isinstance(brush, list) or info.low is None or info.high is None:
        return brush
    low, high = max(brush.low, info.low), min(brush.high, info.high)
    if info.low_excluded and low == info.low:
        low = high / 1000
    if info.high_excluded and high == info.high:
        high = math.nextafter(high, 0)
    if info.type == "integer":
        low, high = math.ceil(low), math.floor(high)
    if low > high:
        raise InputError(f"The brush on {info.name} holds none of its values. Widen it.")
    return [low] if low == high else brush.model_copy(update={"low": low, "high": high})
