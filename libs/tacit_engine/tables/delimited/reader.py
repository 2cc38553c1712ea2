"""Read CSV and TSV: the dialect, then the cells, then where the table lies, then its types."""

from pathlib import Path

import pyarrow as pa

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion
from tacit_engine.tables.assembly import LARGE_TABLE_CELLS, distinct_names
from tacit_engine.tables.delimited.ambiguity import settle
from tacit_engine.tables.delimited.cells import read_cells
from tacit_engine.tables.delimited.dates import may_be_serial_dates
from tacit_engine.tables.delimited.dialect import sniff
from tacit_engine.tables.delimited.inference import infer
from tacit_engine.tables.delimited.layout import find_layout
from tacit_engine.tables.limits import check_shape
from tacit_engine.tables.notes import Notes
from tacit_engine.tables.params import ReadOptions


def read_delimited(path: Path, options: ReadOptions, notes: Notes, progress: Progress) -> pa.Table:
    try:
        dialect = sniff(path, options.encoding, notes)
        cells = read_cells(path, dialect, portion(progress, 0, 0.4))
    except UnicodeError as error:
        raise InputError(
            "Part of the file is not in the text encoding of the rest, or not in the one chosen. "
            "Save it again as UTF-8."
        ) from error
    layout = find_layout(cells, options, notes)
    check_shape(len(layout.rows), len(layout.columns))
    names = distinct_names(layout.names, notes)
    # From here each column's text is freed as soon as it has a type.
    pending = cells.select(layout.columns).columns[::-1]
    del cells

    narrow = len(layout.rows) * len(names) > LARGE_TABLE_CELLS
    readings = {}
    for done, name in enumerate(names):
        progress(0.4 + 0.6 * done / len(names), "Finding column types")
        readings[name] = infer(layout.body_of(pending.pop()), narrow=narrow)
    columns = settle(readings, options, dialect, notes)
    for name, values in columns.items():
        if may_be_serial_dates(name, values):
            notes.about(name, "read as numbers; if they are dates, format them so and save again")
    return pa.table(columns)
