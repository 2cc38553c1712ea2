"""Tell the column names from titles above them, units below them, and plain data."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from tacit_engine.tables.delimited.strings import NO_NUMBER
from tacit_engine.tables.notes import all_quoted
from tacit_engine.tables.params import AmbiguityError, ReadOptions

Row: TypeAlias = Sequence[str]
"""A row's cells, stripped; empty where it has none."""

_NUMBER = re.compile(r"[-+−]?[$€£]?[.,]?\d[\d.,:/ -]*([eE][-+]?\d+)?%?")
_YEARS = range(1700, 2201)


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def first_table_row(rows: Sequence[Row]) -> int:
    """The position of the first row that belongs to the table. None of `rows` is blank."""
    width = sum(any(column) for column in zip(*rows[len(rows) // 2 :], strict=True))
    for position, (row, below) in enumerate(pairwise(rows)):
        count = len(filled(row))
        # A row of words that fills more cells is a better header, unless all the data is words.
        outdone = (
            count < len(filled(below))
            and not _has_number(below)
            and any(map(_has_number, rows[position + 2 :]))
        )
        unnamed_index = not row[0] and count == width - 1
        if (2 * count > width or unnamed_index or _names_measurements(row, below)) and not outdone:
            return position
    return max(range(len(rows)), key=lambda position: len(filled(rows[position])))


def is_header(row: Row, body: Sequence[Row], options: ReadOptions) -> bool:
    """Whether the row names the columns. It is data when it has numbers where the data does."""
    if options.header is not None:
        return options.header
    columns = _number_columns(body)
    cells = [row[column] for column in columns if row[column].lower() not in NO_NUMBER]
    if not cells or not all(map(_NUMBER.fullmatch, cells)):
        return True
    if _are_labels(cells) and not _are_labels([body[0][column] for column in columns]):
        return True
    words = [column for column, cell in enumerate(row) if cell and column not in columns]
    recurs = any(row[column] == other[column] for column in words for other in body)
    if recurs or len(set(cells)) < len(cells) or (not words and not _is_ordered(cells)):
        return False
    raise AmbiguityError(
        f"The first row ({all_quoted(filled(row))}) could be column names or data. Choose one.",
        [
            ("The first row names the columns", options.model_copy(update={"header": True})),
            ("The first row is data", options.model_copy(update={"header": False})),
        ],
    )


def is_units(row: Row, body: Sequence[Row]) -> bool:
    """Whether the row below the header has no numbers, and words where the data has numbers."""
    columns = _number_columns(body)
    units = [row[column] for column in columns if row[column].lower() not in NO_NUMBER]
    if not units or _has_number(row):
        return False
    only_units = not any(cell for column, cell in enumerate(row) if column not in columns)
    return len(units) > 1 or units[0][0] in "([" or (only_units and len(row) > 1)


def _has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _names_measurements(row: Row, below: Row) -> bool:
    """Whether the row names some columns, but not just the first, directly above the data."""
    numbers = [cell for cell in below if _NUMBER.fullmatch(cell)]
    return len(filled(row)) > 1 and bool(numbers) and not _are_labels(numbers)


def _number_columns(body: Sequence[Row]) -> dict[int, None]:
    """The positions of the columns that hold numbers or dates and nothing else, in order."""
    found = {}
    for position, column in enumerate(zip(*body, strict=True)):
        cells = [cell for cell in column if cell.lower() not in NO_NUMBER]
        if cells and all(map(_NUMBER.fullmatch, cells)):
            found[position] = None
    return found


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether these numbers are years, dates or a count from 0 or 1, as column names often are."""
    if len(set(cells)) < len(cells):
        return False
    if not all(cell.isdecimal() and len(cell) < 6 for cell in cells):
        return len(cells) > 2 and all(re.fullmatch(r"\d+([-/]\d+){1,2}", cell) for cell in cells)
    numbers = [int(cell) for cell in cells]
    counts_up = numbers == list(range(numbers[0], numbers[0] + len(numbers))) and numbers[0] <= 1
    return all(number in _YEARS for number in numbers) or (counts_up and len(numbers) > 1)


def _is_ordered(cells: Sequence[str]) -> bool:
    """Whether the numbers run one way, as wavelengths or doses in a header do."""
    try:
        numbers = [float(cell.replace(",", ".")) for cell in cells]
    except ValueError:
        return False
    return numbers in (sorted(numbers), sorted(numbers, reverse=True))
