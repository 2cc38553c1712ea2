"""A summary of each column, with the role that it is offered for."""

from typing import Any, Literal, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.arrays import Doubles, Rows
from tacit_engine.model import Model
from tacit_engine.tables.columns import ColumnType, column_type, numbers
from tacit_engine.tables.parallel import by_column
from tacit_engine.tables.roles import default_roles
from tacit_engine.tables.vectors import vectors_in

Role: TypeAlias = Literal["feature", "attribute", "identifier", "unused"]

HISTOGRAM_BARS = 20
TOP_VALUES = 8
_TOP_VALUE_LENGTH = 100
_LARGEST = float(np.finfo(np.float64).max)


class TopValue(Model):
    value: str
    count: int


class ColumnProfile(Model):
    name: str
    type: ColumnType
    missing: int
    distinct: int
    """How many different values there are, missing aside."""
    integer: bool = False
    """Whether this is a column of whole numbers."""
    minimum: float | None = None
    maximum: float | None = None
    mean: float | None = None
    median: float | None = None
    std: float | None = None
    earliest: str | None = None
    """A date column's first day, in ISO form."""
    latest: str | None = None
    top: tuple[TopValue, ...] = ()
    """The commonest values of a category or text column."""
    histogram: tuple[int, ...] = ()
    """Counts in equal steps from the lowest number or date to the highest."""
    vector: str | None = None
    """The vector that this column is a coordinate of."""
    role: Role = "unused"
    """The default offered to the user."""


def profile_table(table: pa.Table) -> list[ColumnProfile]:
    vector_of = {name: vector for vector, names in vectors_in(table).items() for name in names}
    names = table.column_names
    profiles = [*by_column(lambda n: _profile(n, table[n], vector_of.get(n)), names).values()]
    roles = default_roles(table, profiles)
    return [profile.model_copy(update={"role": roles[profile.name]}) for profile in profiles]


def _profile(name: str, column: pa.ChunkedArray, vector: str | None) -> ColumnProfile:
    kind = column_type(column)
    if column.null_count == len(column):
        return ColumnProfile(name=name, type=kind, missing=len(column), distinct=0, vector=vector)
    describe = {"number": _of_numbers, "date": _of_dates}.get(kind, _of_labels)
    facts = describe(column.drop_null())
    return ColumnProfile(name=name, type=kind, missing=column.null_count, vector=vector, **facts)


def _of_numbers(column: pa.ChunkedArray) -> dict[str, Any]:
    values = np.sort(numbers(column))
    # In units of the largest value, no sum or square overflows.
    unit = 2.0 ** (np.frexp(max(-values[0], values[-1]))[1] - 1)
    scaled = values / unit
    distinct = _distinct(values)
    integer = pa.types.is_integer(column.type) or np.array_equal(values, np.floor(values))
    return {
        "distinct": distinct,
        "integer": integer,
        "minimum": values[0],
        "maximum": values[-1],
        "mean": scaled.mean() * unit,
        "median": values[(len(values) - 1) // 2] / 2 + values[len(values) // 2] / 2,
        "std": min(float(scaled.std(ddof=1)) * float(unit), _LARGEST) if distinct > 1 else 0.0,
        "histogram": _histogram(scaled, distinct),
    }


def _of_dates(column: pa.ChunkedArray) -> dict[str, Any]:
    moments = np.sort(column.to_numpy())
    earliest, latest = np.datetime_as_string(moments[[0, -1]], unit="D").tolist()
    ticks = moments.view(np.int64)
    distinct = _distinct(ticks)
    histogram = _histogram(ticks.astype(np.float64), distinct)
    return {"distinct": distinct, "earliest": earliest, "latest": latest, "histogram": histogram}


def _of_labels(column: pa.ChunkedArray) -> dict[str, Any]:
    counted = pc.value_counts(column)
    counts = counted.field("counts").to_numpy()
    commonest = counted.take(np.argsort(-counts, kind="stable")[:TOP_VALUES]).to_pylist()
    top = [TopValue(value=e["values"][:_TOP_VALUE_LENGTH], count=e["counts"]) for e in commonest]
    return {"distinct": len(counts), "top": top}


def _distinct(ascending: Doubles | Rows) -> int:
    return 1 + int(np.count_nonzero(ascending[1:] != ascending[:-1]))


def _histogram(ascending: Doubles, distinct: int) -> list[int]:
    """A column with few values gets no more bars than values, so that it shows no false gaps."""
    starts = np.linspace(ascending[0], ascending[-1], min(distinct, HISTOGRAM_BARS), endpoint=False)
    counts: list[int] = np.diff(np.searchsorted(ascending, starts), append=len(ascending)).tolist()
    return counts
