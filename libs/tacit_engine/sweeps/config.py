"""What a sweep tries. A configuration that validates can run every one of its trials."""

import math
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from tacit_engine.errors import InputError
from tacit_engine.model import AS_TYPED, Model
from tacit_engine.sweeps.axes import Axis, Choices, Interval
from tacit_engine.sweeps.declarations import Value, declared, hyperparameters

MAX_TRIALS = 1000

Strategy: TypeAlias = Literal["grid", "multiscale", "random", "bayes"]


class Range(Model):
    low: float
    high: float
    log: bool | None = None
    """Whether to space the values by ratio. By default, the hyperparameter's own scale."""
    steps: int | None = Field(None, ge=2, le=MAX_TRIALS)
    """Use only this many evenly spaced values. By default, a grid takes three."""


def _listed(entry: Any) -> Any:
    return [entry] if isinstance(entry, Value) else entry


Entry: TypeAlias = Annotated[
    Annotated[list[Value], BeforeValidator(_listed), Tag("values")]
    | Annotated[Range, Tag("range")],
    Discriminator(lambda entry: "range" if isinstance(entry, dict | Range) else "values"),
]


class SweepConfig(Model):
    space: dict[str, Entry]
    """For each hyperparameter to vary, a list of values or a range."""
    strategy: Annotated[Strategy, AS_TYPED] = "grid"
    trials: int = Field(20, ge=1, le=MAX_TRIALS)
    """How many a random or Bayesian sweep runs. A grid runs all of its points."""
    rounds: int = Field(3, ge=1, le=10)
    """How many grids a multi-scale sweep runs, each finer than the last."""
    fixed: dict[str, Value] = Field(default_factory=dict)
    """The hyperparameters that neither vary nor keep their defaults."""
    objective: str = "score"
    """The metric that multi-scale and Bayesian sweeps improve."""
    seed: int = Field(0, ge=0, lt=2**31)
    """Fixes the choice of trials. Each model's own seed is a hyperparameter."""
    informed: bool = False
    """Whether a random or Bayesian sweep passes over the settings of the experiment's other
    models, and a Bayesian one learns from their scores."""

    def axes(self) -> dict[str, Axis]:
        """By name, since a database may not keep the order of a JSON object."""
        return {name: _axis(name, self.space[name]) for name in sorted(self.space)}

    def grid_trials(self) -> int:
        """The size of the grid, with the most that a multi-scale sweep's later rounds can add."""
        axes = self.axes().values()
        first = math.prod(len(axis.grid()) for axis in axes)
        refined = sum(axis.info.scale != "category" and len(axis.grid()) > 1 for axis in axes)
        later_rounds = self.rounds - 1 if self.strategy == "multiscale" else 0
        return first + later_rounds * (int(3**refined) - 1)

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        if not self.space:
            raise InputError("The space is empty. Name at least one hyperparameter to vary.")
        if self.informed and self.strategy in ("grid", "multiscale"):
            raise InputError("A grid runs all of its points, so it cannot be informed. Use bayes.")
        for name in self.fixed:
            if declared(name).name in self.space:
                raise InputError(f"{name} is both in the space and fixed. Remove one of the two.")
        # The one combination that can fail, negative=0 with hs off, is the lowest corner.
        hyperparameters(self.fixed | {name: axis.grid()[0] for name, axis in self.axes().items()})
        if self.strategy in ("grid", "multiscale") and self.grid_trials() > MAX_TRIALS:
            raise InputError(
                f"This grid has up to {self.grid_trials():,} trials, and a sweep can have "
                f"{MAX_TRIALS:,}. Use fewer values, or the random or bayes strategy."
            )
        return self


def _axis(name: str, entry: list[Value] | Range) -> Axis:
    info = declared(name)
    if isinstance(entry, list):
        if not 1 <= len(entry) <= MAX_TRIALS:
            raise InputError(f"{name} has {len(entry):,} values. Give it 1 to {MAX_TRIALS:,}.")
        values = sorted({_checked(name, value) for value in entry})
        return Choices(info, tuple(values), log=info.scale == "log")

    if info.choices:
        raise InputError(f"{name} is not a number, so it has no range. List its values.")
    low, high = _checked(name, entry.low), _checked(name, entry.high)
    if low > high:
        raise InputError(f"The range of {name} runs from {low} down to {high}. Swap low and high.")
    if entry.log and low == 0:
        raise InputError(f"A log range of {name} cannot start at 0. Raise low, or turn log off.")
    log = info.scale == "log" and low > 0 if entry.log is None else entry.log
    if low == high:
        return Choices(info, (low,), log)
    interval = Interval(info, low, high, log)
    return Choices(info, interval.grid(entry.steps), log) if entry.steps else interval


def _checked(name: str, value: Value) -> Any:
    """The value in its declared type. With hs on, no other hyperparameter can object to it."""
    return getattr(hyperparameters({"hs": True, name: value}), name)
