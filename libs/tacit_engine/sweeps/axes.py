"""One hyperparameter's part of a sweep's space, with its values laid along 0 to 1."""

import math
from dataclasses import dataclass

from tacit_engine.sweeps.declarations import HyperparameterInfo, Value

GRID_STEPS = 3
_DIGITS = 3


@dataclass(frozen=True)
class Choices:
    info: HyperparameterInfo
    values: tuple[Value, ...]
    """Distinct and ascending."""
    log: bool

    def __contains__(self, value: Value) -> bool:
        return value in self.values

    def at(self, position: float) -> Value:
        return self.values[min(int(position * len(self.values)), len(self.values) - 1)]

    def position(self, value: Value) -> float:
        return (self.values.index(value) + 0.5) / len(self.values)

    def grid(self, steps: int = GRID_STEPS) -> tuple[Value, ...]:
        return self.values


@dataclass(frozen=True)
class Interval:
    info: HyperparameterInfo
    low: float
    high: float
    """Above `low`."""
    log: bool

    def __contains__(self, value: Value) -> bool:
        return self.low <= float(value) <= self.high

    def at(self, position: float) -> float:
        """The end values of an integer range get as much room as the others."""
        return self._between(*self._ends, position)

    def position(self, value: Value) -> float:
        low, high, here = map(math.log if self.log else float, (*self._ends, float(value)))
        return (here - low) / (high - low)

    def grid(self, steps: int = GRID_STEPS) -> tuple[Value, ...]:
        """Evenly spaced on the axis's scale, with both ends."""
        inner = (
            self._between(self.low, self.high, step / (steps - 1)) for step in range(1, steps - 1)
        )
        return tuple(dict.fromkeys([self.low, *inner, self.high]))

    @property
    def _ends(self) -> tuple[float, float]:
        margin = 0.5 if self.info.type == "integer" else 0
        return self.low - margin, self.high + margin

    def _between(self, low: float, high: float, position: float) -> float:
        value = low * (high / low) ** position if self.log else low + (high - low) * position
        if self.info.type == "integer":
            value = round(value)
        else:
            # People read and retype these: 0.0447, with more digits only in a narrow range.
            digits = _DIGITS + int(math.log10(high / (high - low)))
            value = float(f"{value:.{digits}g}")
        return min(max(value, self.low), self.high)


Axis = Choices | Interval


def halfway(axis: Axis, low: Value, high: Value) -> Value:
    """The value between two of a numeric axis's; for adjacent integers, one of them."""
    between = Interval(axis.info, float(low), float(high), axis.log and float(low) > 0).grid(3)[1]
    return int(between) if axis.info.type == "integer" else between
