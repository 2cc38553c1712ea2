"""Stream the rows of a CSV, TSV, JSON Lines or Parquet table."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any, TextIO, TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq

from tacit_engine.tables.assembly import distinct_names
from tacit_engine.tables.cells.header import first_table_row
from tacit_engine.tables.cells.layout import too_many_cells
from tacit_engine.tables.formats.dialect import HEAD_LENGTH, Dialect
from tacit_engine.tables.notes import Notes
from tacit_engine.wording import counted
from tacit_engine.words.sources.columns import is_header
from tacit_engine.words.sources.unpacking import Source

Row: TypeAlias = Sequence[object]

_SAMPLE_ROWS = 200
_PARQUET_ROWS = 2048


@dataclass(frozen=True)
class Table:
    columns: list[str]
    sample: Sequence[Row]
    """The first rows."""
    rows: Callable[[list[str]], Iterator[Row]]
    """Reads every row's cells in the given columns. It can be called once."""
    fraction_read: Callable[[], float]


def delimited_table(source: Source, file: TextIO, dialect: Dialect, notes: Notes) -> Table:
    records = numbered_records(source, file, dialect)
    head = list(islice(records, _SAMPLE_ROWS))
    if not head:
        raise source.error("has only empty cells. Export the table again.")
    stripped = ([cell.strip() for cell in cells] for _, cells in head)
    grid = list(zip(*zip_longest(*stripped, fillvalue=""), strict=True))
    # A one-column table with unquoted commas is ragged, unlike a table below a title.
    widths = [len(cells) for _, cells in head]
    is_ragged = widths[0] == 1 and widths[1:].count(max(widths)) <= len(widths[1:]) / 2
    start = 0 if is_ragged else first_table_row(grid)
    if start:
        notes.add(f"Skipped {counted(start, 'row')} above the table.")
    width = widths[start]
    if is_header(grid[start][:width], [row[:width] for row in grid[start + 1 :]]):
        columns, start = distinct_names(grid[start][:width], Notes()), start + 1
    else:
        columns = distinct_names([""] * width, Notes())
        notes.add("The first row is data, so the columns are numbered.")

    def rows(wanted: list[str]) -> Iterator[Row]:
        positions = [columns.index(name) for name in wanted]
        for line, cells in chain(head[start:], records):
            if width == 1:
                # One column needs no separator, so people leave its commas unquoted.
                cells = [dialect.separator.join(cells)]
            elif any(map(str.strip, cells[width:])):
                raise too_many_cells(line, len(cells), width)
            yield [cells[position] if position < len(cells) else None for position in positions]

    sample = [row[:width] for row in grid[start:]]
    return Table(columns, sample, rows, lambda: file.buffer.tell() / source.size)


def numbered_records(
    source: Source, file: TextIO, dialect: Dialect
) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row that is not blank, and the line on which it starts."""
    quotes_are_text = _quotes_are_text(dialect)
    reader = csv.reader(
        file,
        delimiter=dialect.separator,
        quoting=csv.QUOTE_NONE if quotes_are_text else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, [cell.strip('"') for cell in cells] if quotes_are_text else cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise source.error(
            f"has a cell on line {line:,} that is too long, or whose opening quote is not closed "
            'at its end. Close it, and write any quote inside the cell twice ("").'
        ) from error


def _quotes_are_text(dialect: Dialect) -> bool:
    """Tab-separated corpora seldom follow CSV's rules, under which a cell like `"No" is` fails."""
    if dialect.separator != "\t":
        return False
    head = io.StringIO(dialect.head)
    try:
        for _ in csv.reader(head, delimiter="\t", strict=True):
            pass
    except csv.Error:
        # The head of a longer file may simply end inside a quoted cell.
        return head.tell() < len(dialect.head) or len(dialect.head) < HEAD_LENGTH
    return False


def json_lines_table(source: Source, file: TextIO) -> Table:
    objects = _objects(source, file)
    head = list(islice(objects, _SAMPLE_ROWS))
    columns = list(dict.fromkeys(chain.from_iterable(head)))

    def rows(wanted: list[str]) -> Iterator[Row]:
        return ([record.get(name) for name in wanted] for record in chain(head, objects))

    sample = [[record.get(name) for name in columns] for record in head]
    return Table(columns, sample, rows, lambda: file.buffer.tell() / source.size)


def _objects(source: Source, file: TextIO) -> Iterator[dict[str, Any]]:
    for number, line in enumerate(file, start=1):
        if line.isspace():
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise source.error(
                f"has no complete JSON object on line {number:,}. Save it as JSON Lines, "
                'with one object such as {"text": "…"} on each line.'
            )
        yield record


def parquet_table(file: pq.ParquetFile) -> Table:
    done = 0

    def rows(wanted: list[str]) -> Iterator[Row]:
        nonlocal done
        for batch in file.iter_batches(_PARQUET_ROWS, columns=list(dict.fromkeys(wanted))):
            done += len(batch)
            yield from _rows_of(batch, wanted)

    columns = list(dict.fromkeys(file.schema_arrow.names))
    first = islice(file.iter_batches(_SAMPLE_ROWS), 1)
    sample = [row for batch in first for row in _rows_of(batch, columns)]
    return Table(columns, sample, rows, lambda: done / max(1, file.metadata.num_rows))


def _rows_of(batch: pa.RecordBatch, names: list[str]) -> Iterator[Row]:
    cells = (batch.column(batch.schema.names.index(name)).to_pylist() for name in names)
    return zip(*cells, strict=True)
