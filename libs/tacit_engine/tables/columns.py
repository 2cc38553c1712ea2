"""The four column types, and their values as NumPy arrays.

A table is a `pyarrow.Table` whose Arrow types say what each column is: integers and floats are
numbers, dictionaries of strings are categories, dates and zoneless timestamps are dates, and
strings are text. A missing value is always a null, never NaN or infinity.
"""

from difflib import get_close_matches

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.arrays import Codes, Doubles, Rows
from tacit_engine.errors import InputError
from tacit_engine.tables.params import ColumnType as ColumnType


def column_type(column: pa.ChunkedArray | pa.Array | pa.Field) -> ColumnType:
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return "number"
    if pa.types.is_dictionary(column.type):
        return "category"
    return "date" if pa.types.is_temporal(column.type) else "text"


def column_of(table: pa.Table, name: str, rows: Rows | None = None) -> pa.ChunkedArray:
    if table.schema.get_field_index(name) < 0:
        spellings = {each.lower(): each for each in table.column_names}
        close = get_close_matches(name.lower(), spellings, n=1)
        remedy = f"Did you mean “{spellings[close[0]]}”?" if close else "Check its spelling."
        raise InputError(f"The table has no column named “{name}”. {remedy}")
    column = table.column(name)
    return column if rows is None or len(rows) == len(column) else column.take(rows)


def numbers(column: pa.ChunkedArray) -> Doubles:
    """A number column's values, with NaN where missing."""
    return np.asarray(column.to_numpy(), dtype=np.float64)


def seconds(column: pa.ChunkedArray) -> Doubles:
    """A date column's values as seconds since 1970, with NaN where missing."""
    return numbers(column.cast(pa.timestamp("s"), safe=False).cast(pa.int64()))


def categories(column: pa.ChunkedArray) -> tuple[Codes, list[str]]:
    """Each row's index into the distinct values of a category or text column; -1 where missing."""
    encoded = pc.dictionary_encode(column).combine_chunks()
    codes: Codes = encoded.indices.cast(pa.int32()).fill_null(-1).to_numpy()
    return codes, encoded.dictionary.to_pylist()
