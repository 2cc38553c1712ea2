"""Read Parquet, and map Arrow's many types onto the four column types."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress
from tacit_engine.tables.assembly import (
    LARGE_TABLE_CELLS,
    LARGEST_EXACT_INTEGER,
    LONG_INTEGERS,
    category_or_text,
    date_or_timestamp,
    distinct_names,
    narrowed,
)
from tacit_engine.tables.limits import check_shape, check_unpacked_size
from tacit_engine.tables.notes import Notes

_TICKS_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}
_CELLS_PER_READ = 4_000_000


def read_parquet(path: Path, notes: Notes, progress: Progress) -> pa.Table:
    try:
        with pq.ParquetFile(path) as file:
            return _read(file, notes, progress)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError) as error:
        raise InputError("The Parquet file is damaged or cut short. Export it again.") from error


def _read(file: pq.ParquetFile, notes: Notes, progress: Progress) -> pa.Table:
    rows, width = file.metadata.num_rows, file.metadata.num_columns
    check_shape(rows, width)
    if rows == 0:
        raise InputError("The table has no rows. Export it again with its data.")
    pandas = file.schema_arrow.pandas_metadata or {}
    categorical = {
        column.get("field_name")
        for column in pandas.get("columns", ())
        if column.get("pandas_type") == "categorical"
    }
    names, columns, unpacked = [], [], 0
    for field, stored in chain(_range_index(pandas, rows), _stored_columns(file, progress)):
        name = "index" if field.name.startswith("__index_level_") else field.name
        column = _converted(stored, field, partial(notes.about, name))
        if column is None:
            notes.about(name, "left out, because a cell holds a list or bytes and not one value")
            continue
        if field.name in categorical:
            column = column.cast(pa.string()).dictionary_encode()
        names.append(name)
        columns.append(narrowed(column) if rows * width > LARGE_TABLE_CELLS else column)
        unpacked += columns[-1].nbytes
        check_unpacked_size(unpacked)
    if not columns:
        raise InputError("No column holds plain values. Give each value a column of its own.")
    return pa.table(columns, names=distinct_names(names, notes))


def _range_index(pandas: dict[str, Any], rows: int) -> Iterator[tuple[pa.Field, pa.Array]]:
    """pandas stores an evenly spaced index as a description. It matters when it has a name."""
    for index in pandas.get("index_columns", ()):
        if isinstance(index, dict) and index.get("name") is not None:
            values = range(index["start"], index["stop"], index["step"])
            if len(values) == rows:
                yield pa.field(str(index["name"]), pa.int64()), pa.array(values, pa.int64())


def _stored_columns(
    file: pq.ParquetFile, progress: Progress
) -> Iterator[tuple[pa.Field, pa.Array]]:
    """Each column in turn, read a few at a time so that the table is never held twice."""
    names = list(dict.fromkeys(file.schema_arrow.names))
    step = max(1, _CELLS_PER_READ // file.metadata.num_rows)
    for start in range(0, len(names), step):
        progress(start / len(names), "Reading columns")
        part = file.read(names[start : start + step])
        while any(pa.types.is_struct(kind) for kind in part.schema.types):
            part = part.flatten()
        for field, column in zip(part.schema, part.columns, strict=True):
            yield field, column.combine_chunks()


def _converted(column: pa.Array, field: pa.Field, remark: Callable[[str], None]) -> pa.Array | None:
    """The column as a number, category, date or text; None when it can be none of them."""
    kind, types = column.type, pa.types
    if frequency := _period_frequency(field):
        remark("periods read as the dates on which they start")
        ordinals = column.cast(pa.int64()).fill_null(pd.NaT.value).to_numpy()
        starts = pd.PeriodIndex.from_ordinals(ordinals, freq=frequency).to_timestamp()
        return date_or_timestamp(pa.array(starts))
    if isinstance(kind, pa.UuidType):
        return _labels(pa.array([value and str(value) for value in column.to_pylist()]))
    if types.is_null(kind):
        return column.cast(pa.float64())
    if types.is_integer(kind):
        return _exact_integers(column, remark)
    if types.is_decimal(kind):
        # By way of text, which gives the nearest float: Arrow's own cast can miss it.
        numbers = column.cast(pa.string()).cast(pa.float64())
        return _exact_integers(column, remark) if kind.scale == 0 else numbers
    if types.is_floating(kind):
        return _finite(column.cast(pa.float32()) if types.is_float16(kind) else column, remark)
    if types.is_duration(kind):
        remark("durations read as seconds")
        ticks = column.cast(pa.int64()).cast(pa.float64(), safe=False)
        return pc.divide(ticks, _TICKS_PER_SECOND[kind.unit])
    if types.is_date(kind):
        return column.cast(pa.date32())
    if types.is_timestamp(kind):
        if kind.tz:
            remark(f"read as the local time in {kind.tz}")
        return date_or_timestamp(pc.local_timestamp(column))
    return _labels(column)


def _period_frequency(field: pa.Field) -> str | None:
    """A pandas period's type is known to Arrow only once pandas has written or read one."""
    metadata = field.metadata or {}
    if metadata.get(b"ARROW:extension:name") == b"pandas.period":
        return str(json.loads(metadata[b"ARROW:extension:metadata"])["freq"])
    return getattr(field.type, "freq", None)


def _exact_integers(column: pa.Array, remark: Callable[[str], None]) -> pa.Array:
    if any(abs(end.as_py() or 0) > LARGEST_EXACT_INTEGER for end in pc.min_max(column).values()):
        remark(LONG_INTEGERS)
        return category_or_text(column.cast(pa.string()))
    return column.cast(pa.int64())


def _finite(column: pa.Array, remark: Callable[[str], None]) -> pa.Array:
    finite = pc.is_finite(column)
    if finite.false_count == 0:
        return column
    if pc.is_inf(column).true_count:
        remark("infinite values read as missing")
    return pc.if_else(finite, column, None)


def _labels(column: pa.Array) -> pa.Array | None:
    """Strings, booleans and times of day, and bytes that are text."""
    try:
        strings = column.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None
    if pa.types.is_time(column.type):
        strings = pc.replace_substring_regex(strings, r"\.0+$", "")
    strings = pc.if_else(pc.equal(strings, ""), None, strings)
    is_category = pa.types.is_dictionary(column.type)
    return strings.dictionary_encode() if is_category else category_or_text(strings)
