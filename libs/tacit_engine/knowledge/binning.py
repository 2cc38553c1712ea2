"""Choose the bins of an attribute from its values."""

import math
from collections.abc import Iterable
from typing import Literal

import numpy as np
import pyarrow as pa
from pydantic import Field

from tacit_engine.arrays import Doubles
from tacit_engine.errors import InputError
from tacit_engine.knowledge.bins import (
    MAX_BARS,
    Bins,
    DatePart,
    Intervals,
    Level,
    Levels,
    levels_of,
)
from tacit_engine.model import Model
from tacit_engine.tables.columns import column_type, numbers

FEW_NUMBERS = 20
"""A number column with no more distinct values than this gets a bar for each."""
FEW_CATEGORIES = MAX_BARS - 1
TOP_CATEGORIES = 20
"""With more than `FEW_CATEGORIES`, this many get a bar and the rest share one."""
_LARGEST = 1e280
"""Edges are chosen within this and its inverse, so that no step between them is infinite or 0."""

BinMethod = Literal["auto", "round", "equal", "quantile", "edges", "categories"] | DatePart


class Binning(Model):
    """How the user wants an attribute cut."""

    method: BinMethod = "auto"
    count: int = Field(10, ge=2, le=MAX_BARS // 2)
    """The number of bars, for `equal` and `quantile`; about that many for `round`."""
    edges: tuple[float, ...] = Field((), max_length=MAX_BARS)
    """The boundaries, for `edges`. Intervals are [a, b)."""
    values: tuple[Level, ...] | None = Field(None, max_length=MAX_BARS)
    """For `categories`: the values that get their own bar. By default, the most frequent."""


def automatic_method(column: pa.ChunkedArray) -> BinMethod:
    match column_type(column):
        case "date":
            return "year" if len(levels_of(column, "year")[1]) > 1 else "month"
        case "number" if len(column.drop_null().unique()) > FEW_NUMBERS:
            return "round"
        case _:
            return "categories"


def choose_bins(column: pa.ChunkedArray, binning: Binning) -> Bins:
    method = automatic_method(column) if binning.method == "auto" else binning.method
    match method:
        case "year" | "month" | "weekday":
            return Levels(values=_frequent_levels(column, method), part=method)
        case "categories":
            chosen = _frequent_levels(column) if binning.values is None else binning.values
            return Levels(values=tuple(dict.fromkeys(chosen)))
    if column_type(column) != "number":
        raise InputError(
            f"Intervals need a number column, and this one is of type {column_type(column)}. "
            "Bin it by categories, or by a part of the date."
        )
    if method == "edges":
        if not binning.edges:
            raise InputError("Give at least one edge to cut at.")
        return Intervals(edges=_ascending(binning.edges))
    values = np.sort(numbers(column.drop_null())).clip(-_LARGEST, _LARGEST)
    values[np.abs(values) < 1 / _LARGEST] = 0
    if len(values) == 0 or values[0] == values[-1]:
        return Intervals(edges=())
    cut = {"round": _round_edges, "equal": _equal_edges, "quantile": _quantile_edges}[method]
    edges = (edge for edge in cut(values, binning.count) if values[0] < edge <= values[-1])
    return Intervals(edges=_ascending(edges))


def ranked_levels(column: pa.ChunkedArray, part: DatePart | None = None) -> list[tuple[Level, int]]:
    """The values that occur, with their counts, most frequent first."""
    codes, distinct = levels_of(column, part)
    counts = np.bincount(codes[codes >= 0], minlength=len(distinct)).tolist()
    occurring = ((value, count) for value, count in zip(distinct, counts, strict=True) if count)
    return sorted(occurring, key=lambda pair: (-pair[1], pair[0]))


def _frequent_levels(column: pa.ChunkedArray, part: DatePart | None = None) -> tuple[Level, ...]:
    ranked = [value for value, _ in ranked_levels(column, part)]
    if len(ranked) <= (MAX_BARS if part else FEW_CATEGORIES):
        return tuple(sorted(ranked))
    top = ranked[: MAX_BARS if part else TOP_CATEGORIES]
    return tuple(top if isinstance(top[0], str) else sorted(top))


def _ascending(edges: Iterable[float]) -> tuple[float, ...]:
    return tuple(sorted({float(edge) for edge in edges}))


def _round_edges(values: Doubles, count: int) -> list[float]:
    """Multiples of 1, 2 or 5 × 10ⁿ over the bulk of the values; the outer bars take outliers."""
    lowest, q1, q3, highest = np.quantile(values, [0.05, 0.25, 0.75, 0.95])
    low = max(values[0], min(lowest, q1 - 1.5 * (q3 - q1)))
    high = min(values[-1], max(highest, q3 + 1.5 * (q3 - q1)))
    if low == high:
        low, high = values[0], values[-1]
    ideal = (high - low) / count
    if np.array_equal(values, np.round(values)):
        ideal = max(ideal, 1)
    power = math.floor(math.log10(ideal))
    step = min((m * 10.0**power for m in (1, 2, 5, 10)), key=lambda s: abs(math.log(s / ideal)))
    multiples = range(math.floor(low / step) + 1, math.floor(high / step) + 1)
    return [round(multiple * step, -power) for multiple in multiples]


def _equal_edges(values: Doubles, count: int) -> list[float]:
    step = (values[-1] - values[0]) / count
    decimals = 2 - math.floor(math.log10(step))
    return [round(values[0] + index * step, decimals) for index in range(1, count)]


def _quantile_edges(values: Doubles, count: int) -> list[float]:
    """Each edge is the roundest number that cuts the rows exactly where the quantile does."""
    edges = []
    for index in range(1, count):
        quantile = values[index * len(values) // count]
        # When the quantile is the minimum, nothing lies below it: cut above it instead.
        first_above = np.searchsorted(values, quantile, "left" if quantile > values[0] else "right")
        edges.append(roundest_between(values[first_above - 1], values[first_above]))
    return edges


def roundest_between(low: float, high: float) -> float:
    """The number with the fewest digits in (low, high]."""
    coarsest = -math.ceil(math.log10(max(abs(low), abs(high))))
    for decimals in range(coarsest, coarsest + 16):
        for candidate in (round(float(high), decimals), round(float(low + high) / 2, decimals)):
            if low < candidate <= high:
                return candidate
    return high
