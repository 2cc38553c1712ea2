"""Split a text file into cells, all of them strings.

A row of the result is a record of the file, blank lines included. A null is a cell that a short
row does not reach, and an empty string is one that was left empty.
"""

import csv
import io
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress
from tacit_engine.tables.delimited.dialect import Dialect
from tacit_engine.tables.limits import check_shape

_HEAD_ROWS = 100
_BLOCK_BYTES = 1 << 23
_BATCH_CELLS = 200_000
_STAGE = "Reading rows"

csv.field_size_limit(_BLOCK_BYTES)


def read_cells(path: Path, dialect: Dialect, progress: Progress) -> pa.Table:
    """Arrow is the fast reader. Python's takes the files that Arrow refuses or may misread."""
    head = csv.reader(io.StringIO(dialect.head), delimiter=dialect.separator)
    width = max(map(len, islice(head, _HEAD_ROWS)))
    check_shape(0, width)
    schema = pa.schema([(str(position), pa.string()) for position in range(width)])
    try:
        return _gathered(_read_quickly(path, dialect, schema, progress), schema)
    except (pa.ArrowInvalid, _DoubtfulQuotesError):
        pass
    return _gathered(_read_strictly(path, dialect, schema, progress), schema)


def too_many_cells(row: int, found: int, expected: int) -> InputError:
    return InputError(
        f"Row {row:,} of the file has {found:,} cells, but the table has {expected:,} columns. "
        "Put quotes around any value that contains the separator, or name the extra column."
    )


class _DoubtfulQuotesError(Exception):
    """Arrow runs on past a quote that is never closed, and ignores one that follows a space."""


def _gathered(batches: Iterator[pa.RecordBatch], schema: pa.Schema) -> pa.Table:
    kept, rows = [], 0
    for batch in batches:
        kept.append(batch)
        rows += len(batch)
        # The header, and any title above it, are not rows of the table.
        check_shape(rows - _HEAD_ROWS, len(schema))
    return pa.Table.from_batches(kept, schema)


def _read_quickly(
    path: Path, dialect: Dialect, schema: pa.Schema, progress: Progress
) -> Iterator[pa.RecordBatch]:
    size = path.stat().st_size
    with arrow_csv.open_csv(
        path,
        arrow_csv.ReadOptions(
            column_names=schema.names, block_size=_BLOCK_BYTES, encoding=dialect.encoding
        ),
        arrow_csv.ParseOptions(
            delimiter=dialect.separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            pad_short_rows=True,
        ),
        arrow_csv.ConvertOptions(column_types=schema),
    ) as batches:
        for done, batch in enumerate(batches):
            progress(min(done * _BLOCK_BYTES / size, 1), _STAGE)
            if any(map(_has_doubtful_quotes, batch.columns)):
                raise _DoubtfulQuotesError
            yield batch


def _has_doubtful_quotes(column: pa.StringArray) -> bool:
    text = column.buffers()[2].to_pybytes()
    if b"\n" in text or b"\r" in text:
        return True
    return b'"' in text and pc.match_substring_regex(column, '^ +"').true_count > 0


def _read_strictly(
    path: Path, dialect: Dialect, schema: pa.Schema, progress: Progress
) -> Iterator[pa.RecordBatch]:
    size, done = path.stat().st_size, 0
    records = _records(path, dialect, len(schema))
    while rows := list(islice(records, max(1, _BATCH_CELLS // len(schema)))):
        progress(min(done / size, 1), _STAGE)
        # A first row of full width makes every column appear, however short the others are.
        columns = [cells[1:] for cells in zip_longest(schema.names, *rows)]
        done += sum(len(cell) + 1 for row in rows for cell in row)
        yield pa.record_batch(columns, schema=schema)


def _records(path: Path, dialect: Dialect, width: int) -> Iterator[list[str]]:
    with dialect.open(path) as file:
        reader = csv.reader(file, delimiter=dialect.separator, skipinitialspace=True, strict=True)
        row = 0
        try:
            for row, cells in enumerate(reader, start=1):
                if any(map(str.strip, cells[width:])):
                    raise too_many_cells(row, len(cells), width)
                yield cells[:width]
        except csv.Error as error:
            raise InputError(
                f"Row {row + 1:,} of the file opens a quote that is not closed at the end of its "
                'cell. Close it, and write any quote inside the cell twice ("").'
            ) from error
