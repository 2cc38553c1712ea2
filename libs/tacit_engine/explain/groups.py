"""Turn two selections into two disjoint groups of a workable size."""

from dataclasses import dataclass

import numpy as np

from tacit_engine.arrays import Mask, Rows
from tacit_engine.errors import InputError
from tacit_engine.wording import counted

FEW_ROWS = 6
"""A smaller group has no rows to spare for measuring accuracy."""
_SAMPLE_VALUES = 2_000_000
_SMALLEST_SAMPLE, _LARGEST_SAMPLE = 2_000, 10_000


@dataclass(frozen=True)
class Groups:
    rows: Rows
    """The rows to compare: both groups, or a sample of each."""
    in_a: Mask
    size_a: int
    """Before sampling."""
    size_b: int
    notes: tuple[str, ...]


def form_groups(
    rows_a: Rows, rows_b: Rows, against_rest: bool, n_features: int, rng: np.random.Generator
) -> Groups:
    if len(rows_a) == 0:
        raise InputError("The selection is empty. Lasso at least one point.")
    if len(rows_b) == 0:
        raise InputError(
            "The selection holds every row, so there is nothing to compare it with. Select fewer."
            if against_rest
            else "Selection B is empty. Lasso at least one point, or compare A with the rest."
        )
    rows_a, rows_b, notes = _disjoint(rows_a, rows_b)
    names = ("the selection", "the rest") if against_rest else ("A", "B")
    limit = min(max(_SAMPLE_VALUES // n_features, _SMALLEST_SAMPLE), _LARGEST_SAMPLE)
    samples = []
    for name, rows in zip(names, (rows_a, rows_b), strict=True):
        if len(rows) > limit:
            notes.append(f"Used a random {limit:,} of the {len(rows):,} rows of {name}.")
        elif len(rows) < FEW_ROWS:
            notes.append(f"With only {counted(len(rows), 'row')} in {name}, the ranking is rough.")
        samples.append(rng.choice(rows, limit, replace=False) if len(rows) > limit else rows)
    rows = np.concatenate(samples)
    order = np.argsort(rows, kind="stable")
    return Groups(rows[order], order < len(samples[0]), len(rows_a), len(rows_b), tuple(notes))


def _disjoint(rows_a: Rows, rows_b: Rows) -> tuple[Rows, Rows, list[str]]:
    """Shared rows leave both groups, unless one group lies wholly inside the other."""
    only_a = rows_a[np.isin(rows_a, rows_b, assume_unique=True, invert=True)]
    if len(only_a) == len(rows_a):
        return rows_a, rows_b, []
    only_b = rows_b[np.isin(rows_b, rows_a, assume_unique=True, invert=True)]
    if len(only_a) == len(only_b) == 0:
        raise InputError("A and B hold the same rows. Change one, or compare A with the rest.")
    if len(only_a) == 0:
        return rows_a, only_b, ["A lies inside B, so it is compared with the rest of B."]
    if len(only_b) == 0:
        return only_a, rows_b, ["B lies inside A, so it is compared with the rest of A."]
    shared = counted(len(rows_a) - len(only_a), "row")
    return only_a, only_b, [f"Left out {shared} that both A and B hold."]
