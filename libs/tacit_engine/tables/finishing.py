"""What all formats end with: vectors become columns, and the user's corrections are applied."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.errors import InputError
from tacit_engine.tables.assembly import LARGE_TABLE_CELLS, Columns, distinct_names, narrowed
from tacit_engine.tables.cells.parsing import parsed
from tacit_engine.tables.columns import column_type
from tacit_engine.tables.conversion import converted, labels
from tacit_engine.tables.limits import check_shape, check_unpacked_size
from tacit_engine.tables.notes import Notes, quoted
from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.vectors import coordinates
from tacit_engine.wording import exact

_CODES_FOR_MISSING = (-99, -200, -999, -9999, -99999)


def finished(columns: Columns, options: ReadOptions, notes: Notes) -> pa.Table:
    if not columns:
        raise InputError("No column holds plain values. Give each value a column of its own.")
    rows = len(next(iter(columns.values())))
    if rows == 0:
        raise InputError("The table has no rows. Export it again with its data.")
    width = sum(getattr(column.type, "list_size", 1) for column in columns.values())
    check_shape(rows, width)

    names, corrected, size = [], [], 0
    for name, stored in _flattened(columns, options, notes):
        column = _retyped(name, _without_missing(name, stored, options, notes), options, notes)
        names.append(name)
        corrected.append(narrowed(column) if rows * width > LARGE_TABLE_CELLS else column)
        check_unpacked_size(size := size + corrected[-1].nbytes)
    if unknown := options.types.keys() - set(names):
        raise InputError(f"The table has no column named {quoted(min(unknown))} to give a type.")
    return pa.table(corrected, names=distinct_names(names, notes))


def _flattened(
    columns: Columns, options: ReadOptions, notes: Notes
) -> Iterator[tuple[str, pa.Array]]:
    """Each column is taken out of `columns`, so that the table is never held twice."""
    for name in list(columns):
        column = columns.pop(name)
        if not pa.types.is_fixed_size_list(column.type):
            yield name, column
        elif name in options.types:
            yield name, labels(column)
        else:
            notes.about(name, f"a vector, read as {column.type.list_size:,} number columns")
            for coordinate, values in coordinates(name, column):
                yield coordinate, converted(name, values, notes)


def _without_missing(name: str, column: pa.Array, options: ReadOptions, notes: Notes) -> pa.Array:
    """Numbers are compared by value, so that -200 also finds -200.0."""
    is_number = column_type(column) == "number"
    for spelling in options.missing:
        if is_number:
            found = pa.array(np.asarray(column) == _number(spelling))
        else:
            found = pc.equal(column.cast(pa.string()), spelling).fill_null(False)
        if found.true_count:
            notes.about(name, f"{quoted(spelling)} read as missing")
            column = pc.if_else(found, None, column)
    if is_number and (lowest := pc.min(column).as_py()) in _CODES_FOR_MISSING:
        others = column.filter(pc.not_equal(column, lowest))
        if (pc.min(others).as_py() or 0) > lowest / 2:
            remark = f"{exact(lowest)} lies far below all other values; you can declare it missing"
            notes.about(name, remark)
    return column


def _number(spelling: str) -> float:
    with suppress(ValueError):
        return float(re.sub(r",(?!\d{3}$)", ".", spelling.replace("−", "-")))
    return np.nan


def _retyped(name: str, column: pa.Array, options: ReadOptions, notes: Notes) -> pa.Array:
    """Cells that were text have their type already. Others get it by way of text."""
    wanted, stored = options.types.get(name), column_type(column)
    if wanted in (None, stored):
        return column
    mark = {"decimal_mark": "."} if stored == "number" else {}
    cells = pa.chunked_array([column.cast(pa.string())])
    return parsed({name: cells}, options.model_copy(update=mark), notes)[name]
