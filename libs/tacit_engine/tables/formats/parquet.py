"""Read Parquet, with what pandas records in it."""

import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress
from tacit_engine.tables.assembly import LARGE_TABLE_CELLS, Columns, distinct_names, narrowed
from tacit_engine.tables.conversion import converted
from tacit_engine.tables.limits import check_column_size, check_shape, check_unpacked_size
from tacit_engine.tables.notes import Notes

_CELLS_PER_READ = 4_000_000


def read_parquet(path: Path, notes: Notes, progress: Progress) -> Columns:
    notes.facts["format"] = "parquet"
    try:
        with pq.ParquetFile(path) as file:
            return _read(file, notes, progress)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError) as error:
        raise InputError("The Parquet file is damaged or cut short. Export it again.") from error


def _read(file: pq.ParquetFile, notes: Notes, progress: Progress) -> Columns:
    rows, groups = file.metadata.num_rows, map(file.metadata.row_group, range(file.num_row_groups))
    # A column of vectors counts as often as it has numbers in a row.
    values = sum(each.column(at).num_values for each in groups for at in range(each.num_columns))
    width = values // max(1, rows)
    check_shape(rows, width)
    pandas = file.schema_arrow.pandas_metadata or {}
    categorical = {
        column.get("field_name")
        for column in pandas.get("columns", ())
        if column.get("pandas_type") == "categorical"
    }
    names, columns, unpacked = [], [], 0
    for field, stored in chain(_range_index(pandas, rows), _stored_columns(file, progress)):
        name = "index" if field.name.startswith("__index_level_") else field.name
        try:
            column = converted(name, _without_periods(stored, field, notes), notes)
        except pa.ArrowInvalid:
            notes.about(name, "left out, because the cells hold bytes that are not text")
            continue
        if field.name in categorical:
            column = column.cast(pa.string()).dictionary_encode()
        names.append(name)
        columns.append(narrowed(column) if rows * width > LARGE_TABLE_CELLS else column)
        check_unpacked_size(unpacked := unpacked + columns[-1].nbytes)
    return dict(zip(distinct_names(names, notes), columns, strict=True))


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
    step = max(1, _CELLS_PER_READ // max(1, file.metadata.num_rows))
    for start in range(0, len(names), step):
        progress(start / len(names), "Reading columns")
        part = file.read(names[start : start + step])
        while any(pa.types.is_struct(kind) for kind in part.schema.types):
            part = part.flatten()
        for field, column in zip(part.schema, part.columns, strict=True):
            if not pa.types.is_nested(column.type):
                check_column_size(field.name, column.nbytes)
            yield field, column.combine_chunks()


def _without_periods(column: pa.Array, field: pa.Field, notes: Notes) -> pa.Array:
    """A pandas period's type is known to Arrow only once pandas has written or read one."""
    metadata = field.metadata or {}
    if metadata.get(b"ARROW:extension:name") == b"pandas.period":
        frequency = json.loads(metadata[b"ARROW:extension:metadata"])["freq"]
    elif not (frequency := getattr(field.type, "freq", None)):
        return column
    notes.about(field.name, "periods read as the dates on which they start")
    ordinals = column.cast(pa.int64()).fill_null(pd.NaT.value).to_numpy()
    return pa.array(pd.PeriodIndex.from_ordinals(ordinals, freq=frequency).to_timestamp())
