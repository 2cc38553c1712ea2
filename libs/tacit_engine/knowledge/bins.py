"""Bins cut an attribute into numbered bars. They hold no counts, so they apply to any rows."""

import calendar
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Annotated, Literal, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import Field, field_validator

from tacit_engine.arrays import Codes
from tacit_engine.errors import InputError
from tacit_engine.model import Model
from tacit_engine.tables.columns import categories, column_type, numbers
from tacit_engine.wording import exact, listed

MAX_BARS = 200

DatePart: TypeAlias = Literal["year", "month", "weekday"]
Level: TypeAlias = str | float


class Intervals(Model):
    """A bar below the first edge, one per [a, b) between edges, one above, and one for missing."""

    kind: Literal["intervals"] = "intervals"
    edges: tuple[float, ...] = Field(max_length=MAX_BARS)

    @field_validator("edges")
    @classmethod
    def _ascending(cls, edges: tuple[float, ...]) -> tuple[float, ...]:
        if any(low >= high for low, high in pairwise(edges)):
            raise ValueError("edges must be in rising order, without repeats")
        return edges

    @property
    def missing_bar(self) -> int:
        return len(self.edges) + 1

    def codes(self, column: pa.ChunkedArray) -> Codes:
        if column_type(column) != "number":
            raise InputError("Only a number column can be cut at edges.")
        values = numbers(column)
        # In single precision 0.7 lies below the edge 0.7, unless the edge is rounded likewise.
        with np.errstate(over="ignore"):
            edges = np.array(self.edges, np.float32 if column.type == pa.float32() else np.float64)
        bars = np.searchsorted(edges, values, side="right")
        return np.where(np.isnan(values), self.missing_bar, bars).astype(np.int32)

    def labels(self) -> list[str]:
        texts = [exact(edge) for edge in self.edges]
        if not texts:
            return ["any", "missing"]
        between = [f"{low} – {high}" for low, high in pairwise(texts)]
        return [f"< {texts[0]}", *between, f"≥ {texts[-1]}", "missing"]

    def describe(self, attribute: str, bars: Sequence[int]) -> str:
        """The condition that a set of bars stands for, with neighbouring intervals joined."""
        present = sorted(bar for bar in bars if bar != self.missing_bar)
        runs = [
            [bar for _, bar in run]
            for _, run in groupby(enumerate(present), key=lambda pair: pair[1] - pair[0])
        ]
        parts = [self._span(attribute, run[0], run[-1]) for run in runs]
        if self.missing_bar in bars:
            parts.append("missing" if parts else f"{attribute} missing")
        return listed(parts, "or")

    def _span(self, attribute: str, first: int, last: int) -> str:
        low = exact(self.edges[first - 1]) if first > 0 else None
        high = exact(self.edges[last]) if last < len(self.edges) else None
        if low and high:
            return f"{low} ≤ {attribute} < {high}"
        if low:
            return f"{attribute} ≥ {low}"
        return f"{attribute} < {high}" if high else f"{attribute} present"


class Levels(Model):
    """A bar per listed value, one for all other values, and one for missing."""

    kind: Literal["levels"] = "levels"
    values: tuple[Level, ...] = Field(max_length=MAX_BARS)
    part: DatePart | None = None
    """For a date column: the part that the values count. Months start at 1, weekdays at 0."""

    @property
    def other_bar(self) -> int:
        return len(self.values)

    @property
    def missing_bar(self) -> int:
        return len(self.values) + 1

    def codes(self, column: pa.ChunkedArray) -> Codes:
        codes, distinct = levels_of(column, self.part)
        bar_of = {value: bar for bar, value in enumerate(self.values)}
        lookup = [*(bar_of.get(value, self.other_bar) for value in distinct), self.missing_bar]
        return np.array(lookup, dtype=np.int32)[codes]

    def labels(self) -> list[str]:
        return [*(self._label(value) for value in self.values), "other", "missing"]

    def describe(self, attribute: str, bars: Sequence[int]) -> str:
        subject = f"{attribute} {self.part}" if self.part else attribute
        if list(bars) == [self.missing_bar]:
            return f"{attribute} missing"
        labels = self.labels()
        return f"{subject} = {listed([labels[bar] for bar in sorted(bars)], 'or')}"

    def _label(self, value: Level) -> str:
        if isinstance(value, str):
            return value
        if self.part == "month" and value in range(1, 13):
            return calendar.month_abbr[int(value)]
        if self.part == "weekday" and value in range(7):
            return calendar.day_abbr[int(value)]
        return exact(value)


Bins: TypeAlias = Annotated[Intervals | Levels, Field(discriminator="kind")]


def levels_of(column: pa.ChunkedArray, part: DatePart | None = None) -> tuple[Codes, list[Level]]:
    """Each row's index into the column's distinct values, -1 where missing, and those values."""
    if (column_type(column) == "date") != (part is not None):
        raise InputError("A date column, and no other, is binned by year, month or weekday.")
    if part:
        column = {"year": pc.year, "month": pc.month, "weekday": pc.day_of_week}[part](column)
    is_single = column.type == pa.float32()
    if column_type(column) == "number":
        # Adding zero folds -0.0 into 0.0.
        column = pa.chunked_array([pa.array(numbers(column) + 0.0, from_pandas=True)])
    codes, distinct = categories(column)
    # By way of text, single precision's 0.7 stays 0.7 and does not become 0.699999988.
    return codes, [float(str(np.float32(each))) for each in distinct] if is_single else [*distinct]
