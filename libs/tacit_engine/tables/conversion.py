"""Map Arrow's many types onto the four column types."""

import json

import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.tables.assembly import (
    LARGEST_EXACT_INTEGER,
    LONG_INTEGERS,
    category_or_text,
    date_or_timestamp,
)
from tacit_engine.tables.notes import Notes
from tacit_engine.tables.vectors import as_vectors

_TICKS_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


def converted(name: str, column: pa.Array, notes: Notes) -> pa.Array:
    """The column as a number, category, date or text, or as vectors of a fixed length."""
    kind, types = column.type, pa.types
    if (vectors := as_vectors(column)) is not None:
        return vectors
    if types.is_null(kind):
        return column.cast(pa.float64())
    if types.is_integer(kind) or (types.is_decimal(kind) and kind.scale == 0):
        if all(
            abs(end.as_py() or 0) <= LARGEST_EXACT_INTEGER for end in pc.min_max(column).values()
        ):
            return column.cast(pa.int64())
        notes.about(name, LONG_INTEGERS)
    elif types.is_decimal(kind):
        # By way of text, which gives the nearest float: Arrow's own cast can miss it.
        return column.cast(pa.string()).cast(pa.float64())
    elif types.is_floating(kind):
        return _finite(name, column.cast(pa.float32()) if types.is_float16(kind) else column, notes)
    elif types.is_duration(kind):
        notes.about(name, "durations read as seconds")
        ticks = column.cast(pa.int64()).cast(pa.float64(), safe=False)
        return pc.divide(ticks, _TICKS_PER_SECOND[kind.unit])
    elif types.is_date(kind):
        return column.cast(pa.date32())
    elif types.is_timestamp(kind):
        if kind.tz:
            notes.about(name, f"read as the local time in {kind.tz}")
        return date_or_timestamp(pc.local_timestamp(column))
    elif types.is_nested(kind):
        notes.about(name, "kept as text, because the cells are not equally long lists of numbers")
    return labels(column)


def labels(column: pa.Array) -> pa.Array:
    """Any column as a category or text. Bytes that are not text raise `ArrowInvalid`."""
    if pa.types.is_nested(column.type) or isinstance(column.type, pa.UuidType):
        strings = pa.array(map(_as_text, column.to_pylist()), pa.string())
    else:
        strings = column.cast(pa.string())
    if pa.types.is_time(column.type):
        strings = pc.replace_substring_regex(strings, r"\.0+$", "")
    strings = pc.if_else(pc.equal(strings, ""), None, strings)
    is_category = pa.types.is_dictionary(column.type)
    return strings.dictionary_encode() if is_category else category_or_text(strings)


def _as_text(value: object) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value or "")


def _finite(name: str, column: pa.Array, notes: Notes) -> pa.Array:
    finite = pc.is_finite(column)
    if finite.false_count == 0:
        return column
    if pc.is_inf(column).true_count:
        notes.about(name, "infinite values read as missing")
    return pc.if_else(finite, column, None)
