"""Find the table among a file's cells: below any title, above any totals and footnotes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.arrays import Mask, Rows
from tacit_engine.errors import InputError
from tacit_engine.tables.delimited.cells import too_many_cells
from tacit_engine.tables.delimited.header import Row, filled, first_table_row, is_header, is_units
from tacit_engine.tables.notes import Notes, all_quoted
from tacit_engine.tables.params import ReadOptions
from tacit_engine.wording import counted

_HEAD_ROWS = 60
_FOOT_ROWS = 12
_TOTAL = re.compile(r"(?i)(grand )?(totals?|totale|totaal|sum|summe|gesamt|итого|合计|合計):?")


@dataclass(frozen=True)
class Layout:
    names: list[str]
    columns: list[int]
    rows: Rows

    def body_of(self, column: pa.ChunkedArray) -> pa.ChunkedArray:
        return _take(column, self.rows)


def find_layout(cells: pa.Table, options: ReadOptions, notes: Notes) -> Layout:
    rows = _occupied_rows(cells)
    if len(rows) == 0:
        raise InputError("The file has only empty cells. Export the table again.")
    head = _as_text(cells, rows[:_HEAD_ROWS])
    start = first_table_row(head)
    _note_skipped(head[:start], "above the table", notes)

    header, header_row = None, int(rows[start])
    if is_header(head[start], head[start + 1 :], options):
        header, start = head[start], start + 1
        if start < len(head) and is_units(head[start], head[start + 1 :]):
            _note_skipped([head[start]], "of units below the header", notes)
            start += 1
    else:
        notes.add("The first row is data, so the columns are numbered.")
    rows = _without_footer(cells, rows[start:], notes)
    if len(rows) == 0:
        raise InputError("The file has column names but no rows. Export it again with its data.")
    if gaps := rows[-1] - rows[0] + 1 - len(rows):
        notes.add(f"Skipped {counted(int(gaps), 'empty row')} within the table.")

    if header is None:
        names = [f"column {position + 1}" for position in range(cells.num_columns)]
        named = [False] * len(names)
    else:
        names = _names(cells, header, header_row, rows, notes)
        named = [bool(name) for name in names]
    columns = [
        position
        for position, column in enumerate(cells.columns)
        if named[position] or _has_text(_take(column, rows)).any()
    ]
    if short := _take(cells.column(columns[-1]), rows).null_count:
        notes.add(f"Read the absent cells of {counted(short, 'short row')} as missing.")
    return Layout([names[position] for position in columns], columns, rows)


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


def _note_skipped(rows: Sequence[Row], place: str, notes: Notes) -> None:
    if rows:
        texts = all_quoted(" ".join(filled(row)) for row in rows)
        notes.add(f"Skipped {counted(len(rows), 'row')} {place}: {texts}.")


def _without_footer(cells: pa.Table, rows: Rows, notes: Notes) -> Rows:
    """The rows above any closing lines of plain text, and above a row of totals."""
    if len(rows) < 2 or cells.num_columns < 2:
        return rows
    last = rows[-_FOOT_ROWS:]
    foot = _as_text(cells, last)
    lone = len(foot)
    while lone > 1 and not any(foot[lone - 1][1:]) and not foot[lone - 1][0].isdecimal():
        lone -= 1
    # A lone first cell is a row with missing values, unless it stands apart or has no separator.
    apart = (
        position
        for position in range(lone, len(foot))
        if last[position] - last[position - 1] > 1 or not cells.column(1)[last[position]].is_valid
    )
    end = next(apart, len(foot)) if any(foot[lone - 1][1:]) else len(foot)
    labels = [filled(row)[0] for row in foot[:end]]
    if end > 1 and _TOTAL.fullmatch(labels[-1]):
        column = cells.column(foot[end - 1].index(labels[-1]))
        # A label that other rows have too is a level of the column, such as Male, Female, Total.
        if pc.sum(pc.equal(pc.utf8_trim_whitespace(_take(column, rows)), labels[-1])).as_py() == 1:
            end -= 1
    _note_skipped(foot[end:], "below the table", notes)
    return rows[: len(rows) - len(foot) + end]


def _names(cells: pa.Table, header: Row, header_row: int, rows: Rows, notes: Notes) -> list[str]:
    """A name for each column of cells. Values beyond the header's end are a sign of a bad row."""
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
