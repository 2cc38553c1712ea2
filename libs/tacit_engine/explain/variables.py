"""The features as variables that a tree can split on, in their own units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Doubles, Mask, Rows
from tacit_engine.errors import InputError
from tacit_engine.explain.groups import Groups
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
    level: str | None = None
    """A category's most telling level, of which its first variable is the indicator."""


@dataclass(frozen=True)
class Variables:
    features: list[Feature]
    values: Doubles
    """Variables × rows, with NaN where a number or date is missing."""
    owners: Rows
    """Each variable's position in `features`."""


def variables_of(table: pa.Table, names: Sequence[str], groups: Groups) -> Variables:
    features: list[Feature] = []
    lines: list[Doubles] = []
    for name in names:
        column = column_of(table, name, groups.rows)
        kind, level = column_type(column), None
        if kind == "text":
            raise InputError(
                f"“{name}” is free text, so it cannot be a feature. "
                "Choose number, date or category columns."
            )
        if kind == "category":
            level, own = _indicators(column, groups.in_a)
        else:
            own = [seconds(column) if kind == "date" else numbers(column)]
        features.append(Feature(name, kind, len(lines), level))
        lines += own
    firsts = [feature.first for feature in features]
    owners = np.repeat(np.arange(len(features)), np.diff(firsts, append=len(lines)))
    return Variables(features, np.array(lines), owners)


def _indicators(column: pa.ChunkedArray, in_a: Mask) -> tuple[str, list[Doubles]]:
    """The most telling level, and an indicator for each level, that one first."""
    codes, levels = categories(column)
    codes, levels = codes + 1, ["missing", *levels]
    share_a, share_b = (
        np.bincount(codes[side], minlength=len(levels)) / np.count_nonzero(side)
        for side in (in_a, ~in_a)
    )
    # Of two levels that differ equally, as a pair always does, describe the one that A has more of.
    order = np.lexsort((-share_a, -np.abs(share_a - share_b).round(9)))
    order = order[(share_a + share_b)[order] > 0][:MAX_LEVELS]
    return levels[order[0]], [(codes == code).astype(np.float64) for code in order]
