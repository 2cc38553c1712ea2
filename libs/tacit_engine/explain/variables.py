"""The features as variables that a tree can split on, in their own units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Doubles, Mask, Rows
from tacit_engine.errors import InputError
from tacit_engine.tables.columns import (
    ColumnType,
    categories,
    column_of,
    column_type,
    numbers,
    seconds,
)

MAX_LEVELS = 32
"""A category gets a variable for this many levels: those whose shares differ most."""


@dataclass(frozen=True)
class Feature:
    name: str
    type: ColumnType
    first: int
    """Its first variable. Numbers and dates have only one, and dates count seconds since 1970."""
    levels: tuple[str, ...] = ()
    """The levels that a category's variables indicate, the most telling first."""


@dataclass(frozen=True)
class Variables:
    features: list[Feature]
    values: Doubles
    """Variables × rows, with NaN where a number or date is missing."""
    owners: Rows
    """Each variable's position in `features`."""


def variables_of(table: pa.Table, names: Sequence[str], rows: Rows, in_a: Mask) -> Variables:
    features: list[Feature] = []
    lines: list[Doubles] = []
    for name in names:
        column = column_of(table, name, rows)
        kind = column_type(column)
        levels: tuple[str, ...] = ()
        if kind == "text":
            raise InputError(
                f"“{name}” is free text, so it cannot be a feature. "
                "Choose number, date or category columns."
            )
        if kind == "category":
            levels, own = _indicators(column, in_a)
        else:
            own = [seconds(column) if kind == "date" else numbers(column)]
        features.append(Feature(name, kind, len(lines), levels))
        lines += own
    firsts = [feature.first for feature in features]
    owners = np.repeat(np.arange(len(features)), np.diff(firsts, append=len(lines)))
    return Variables(features, np.array(lines), owners)


def _indicators(column: pa.ChunkedArray, in_a: Mask) -> tuple[tuple[str, ...], list[Doubles]]:
    """The levels, the most telling first, and an indicator for each."""
    codes, levels = categories(column)
    codes, levels = codes + 1, ["missing", *levels]
    share_a, share_b = (
        np.bincount(codes[side], minlength=len(levels)) / (np.count_nonzero(side) or 1)
        for side in (in_a, ~in_a)
    )
    # Of two levels that differ equally, as a pair always does, describe the one that A has more of.
    order = np.lexsort((-share_a, -np.abs(share_a - share_b).round(9)))
    order = order[(share_a + share_b)[order] > 0][:MAX_LEVELS]
    return tuple(levels[code] for code in order), [
        (codes == code).astype(np.float64) for code in order
    ]
