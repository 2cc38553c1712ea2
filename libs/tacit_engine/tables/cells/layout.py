"""Find the table among a file's cells: below any title, above any totals and footnotes."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.arrays import Mask, Rows
from tacit_engine.errors import InputError
from tacit_engine.tables.assembly import distinct_names
from tacit_engine.tables.cells.header import (
    Row,
    filled,
    first_table_row,
    has_words_for_numbers,
    is_header,
    is_remark,
    is_units,
)
from tacit_engine.tables.notes import Notes, all_quoted
from tacit_engine.tables.params import ReadOptions
from tacit_engine.wording import counted

_HEAD_ROWS = 60
_FOOT_ROWS = 20
_SHOWN_ROWS = 20
_SHOWN_LENGTH = 80
_TOTAL = re.compile(r"(?i)(grand )?(totals?|totale|totaal|sum|summe|gesamt|итого|合计|合計):?")


def table_among(cells: pa.Table, options: ReadOptions, notes: Notes) -> dict[str, pa.ChunkedArray]:
    """The table's columns, by name. `cells` has a row of strings for each row of the file."""
    rows = _occupied_rows(cells)
    if len(rows) == 0:
        raise InputError("The file has only empty cells. Export the table again.")
    header_row, rows = _below_header(cells, rows, options, notes)
    notes.facts["header_row"] = header_row
    if not options.all_rows:
        rows = _without_footer(cells, _without_units(cells, rows, header_row, notes), notes)
    if len(rows) == 0:
        raise InputError("The file has column names but no rows. Export it again with its data.")
    if gaps := rows[-1] - rows[0] + 1 - len(rows):
        notes.add(f"Skipped {counted(int(gaps), 'empty row')} within the table.")

    names = _names(cells, header_row - 1, rows, notes) if header_row else [""] * cells.num_columns
    body = zip(names, (_take(column, rows) for column in cells.columns), strict=True)
    kept = [(name, column) for name, column in body if name or _has_text(column).any()]
    if short := kept[-1][1].null_count:
        notes.add(f"Read the absent cells of {counted(short, 'short row')} as missing.")
    names = distinct_names([name for name, _ in kept], notes if header_row else Notes())
    return {name: column for name, (_, column) in zip(names, kept, strict=True)}


def too_many_cells(row: int, found: int, expected: int) -> InputError:
    return InputError(
        f"Row {row:,} of the file has {found:,} cells, but the table has {expected:,} columns. "
        "Put quotes around any value that contains the separator, or name the extra column."
    )


def _below_header(
    cells: pa.Table, rows: Rows, options: ReadOptions, notes: Notes
) -> tuple[int, Rows]:
    """The header's row, counted from 1 or else 0, and the rows that follow it."""
    head = _as_text(cells, rows[:_HEAD_ROWS])
    notes.facts["first_rows"] = {
        int(row) + 1: ", ".join(filled(text))[:_SHOWN_LENGTH]
        for row, text in zip(rows[:_SHOWN_ROWS], head, strict=False)
    }
    number = options.header_row
    if number and number - 1 not in rows:
        raise InputError(f"Row {number:,} of the file is empty, so it cannot be the header.")
    if number:
        start = int(np.searchsorted(rows, number - 1))
    else:
        start = 0 if number == 0 and options.all_rows else first_table_row(head)
    if number is None:
        number = int(rows[start]) + 1
        number = number if is_header(head[start], number, head[start + 1 :], options) else 0
    if start:
        _note_skipped(start, head[:start], "above the table", notes)
    if not number:
        notes.add("The first row is data, so the columns are numbered.")
    return number, rows[start + bool(number) :]


def _without_units(cells: pa.Table, rows: Rows, header_row: int, notes: Notes) -> Rows:
    if not header_row or len(rows) < 2:
        return rows
    first, *body = _as_text(cells, rows[:_HEAD_ROWS])
    if not is_units(first, body):
        return rows
    _note_skipped(1, [first], "of units below the header", notes)
    return rows[1:]


def _take(column: pa.ChunkedArray, rows: Rows) -> pa.ChunkedArray:
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    return column.slice(rows[0], len(rows)) if unbroken else column.take(rows)


def _has_text(column: pa.ChunkedArray) -> Mask:
    return np.asarray(pc.not_equal(pc.utf8_trim_whitespace(column), "").fill_null(False))


def _occupied_rows(cells: pa.Table) -> Rows:
    """The rows that are not blank. Each column is searched only where those before were empty."""
    occupied = np.zeros(cells.num_rows, np.bool_)
    for column in cells.columns:
        blank = np.flatnonzero(~occupied)
        if len(blank) == 0:
            break
        occupied[blank] = _has_text(_take(column, blank))
    return np.flatnonzero(occupied)


def _as_text(cells: pa.Table, rows: Rows) -> list[Row]:
    part = cells.slice(rows[0], rows[-1] - rows[0] + 1).take(rows - rows[0])
    columns = ([(cell or "").strip() for cell in column.to_pylist()] for column in part.columns)
    return list(zip(*columns, strict=True))


def _note_skipped(count: int, first: Sequence[Row], place: str, notes: Notes) -> None:
    texts = all_quoted(" ".join(filled(row)) for row in first)
    notes.add(f"Skipped {counted(count, 'row')} {place}: {texts}.")


def _without_footer(cells: pa.Table, rows: Rows, notes: Notes) -> Rows:
    """The rows above any closing remarks, and above a row of totals."""
    if len(rows) < 2 or cells.num_columns < 2:
        return rows
    last = rows[-_FOOT_ROWS:]
    foot = _as_text(cells, last)
    lone = len(foot)
    while lone > 1 and is_remark(foot[lone - 1]):
        lone -= 1
    # A few words are a row with missing values, unless they stand apart or in place of numbers.
    apart = (
        position
        for position in range(lone, len(foot))
        if last[position] - last[position - 1] > 1 or not cells.column(1)[last[position]].is_valid
    )
    end = len(foot) if is_remark(foot[lone - 1]) else next(apart, len(foot))
    if cells.num_columns > 2 and has_words_for_numbers(foot[lone:end], foot[:lone]):
        end = lone
    labels = [filled(row)[0] for row in foot[:end]]
    if end > 1 and _TOTAL.fullmatch(labels[-1]):
        column = cells.column(foot[end - 1].index(labels[-1]))
        # A label that other rows have too is a level of the column, such as Male, Female, Total.
        if pc.sum(pc.equal(pc.utf8_trim_whitespace(_take(column, rows)), labels[-1])).as_py() == 1:
            end -= 1
    if end < len(foot):
        _note_skipped(len(foot) - end, foot[end:], "below the table", notes)
    return rows[: len(rows) - len(foot) + end]


def _names(cells: pa.Table, header_row: int, rows: Rows, notes: Notes) -> list[str]:
    """A name for each column of cells. Values beyond the header's end are a sign of a bad row."""
    [header] = _as_text(cells, np.array([header_row]))
    width = sum(column[header_row].is_valid for column in cells.columns)
    beyond = [_has_text(_take(column, rows)) for column in cells.columns[width:]]
    if not any(mask.any() for mask in beyond):
        return list(header)
    if len(beyond) == 1 and _take(cells.column(width), rows).null_count == 0:
        first = _take(cells.column(0), rows)
        if len(first.unique()) == len(first):
            notes.add("The header is one name short, so the first column is read as row names.")
            return ["row name", *header[:-1]]
    row = int(rows[np.any(beyond, axis=0).argmax()])
    raise too_many_cells(row + 1, sum(column[row].is_valid for column in cells.columns), width)
