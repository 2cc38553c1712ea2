"""Tell the column names from titles above them, units below them, and plain data."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from tacit_engine.tables.cells.strings import NO_NUMBER
from tacit_engine.tables.notes import all_quoted
from tacit_engine.tables.params import AmbiguityError, ReadOptions

Row: TypeAlias = Sequence[str]
"""A row's cells, stripped; empty where it has none."""

_NUMBER = re.compile(r"[-+−]?[$€£]?[.,]?\d[\d.,:/ -]*([eE][-+]?\d+)?%?")
_YEARS = range(1700, 2201)
_SYMBOL_LENGTH = 4


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def first_table_row(rows: Sequence[Row]) -> int:
    """The position of the first row that belongs to the table. None of `rows` is blank."""
    width = sum(any(column) for column in zip(*rows[len(rows) // 2 :], strict=True))
    for position, (row, below) in enumerate(pairwise(rows)):
        count = len(filled(row))
        unnamed_index = not row[0] and count == width - 1
        above_data = count > 1 and 2 * len(filled(below)) > width and _is_measured(below)
        is_wide = 2 * count > width or unnamed_index or above_data
        if is_wide and not _has_better_header(rows[position + 1 :], count):
            return position
    return max(range(len(rows)), key=lambda position: len(filled(rows[position])))


def is_header(row: Row, number: int, body: Sequence[Row], options: ReadOptions) -> bool:
    """Whether the file's row `number` names the columns, and has no numbers where the data has."""
    columns = _number_columns(body)
    cells = [row[column] for column in columns if row[column].lower() not in NO_NUMBER]
    if not cells or not all(map(_NUMBER.fullmatch, cells)):
        return True
    if _are_labels(cells) and not _are_labels([body[0][column] for column in columns]):
        return True
    words = _other_cells(row, columns)
    recurs = any(other[column] == word for column, word in words.items() for other in body)
    if recurs or len(set(cells)) < len(cells) or (not words and not _is_ordered(cells)):
        return False
    raise AmbiguityError(
        f"The first row ({all_quoted(filled(row))}) could be column names or data. Choose one.",
        [
            ("The first row names the columns", options.model_copy(update={"header_row": number})),
            ("The first row is data", options.model_copy(update={"header_row": 0})),
        ],
    )


def is_units(row: Row, body: Sequence[Row]) -> bool:
    """Whether the row below the header has no numbers, and words where the data has numbers."""
    columns = _number_columns(body)
    # A dash is the unit of a plain number.
    if columns and len(row) > 1 and not "".join(row).strip("-–—"):
        return True
    units = [row[column] for column in columns if row[column].lower() not in NO_NUMBER]
    if not units or _has_number(row):
        return False
    if len(row) > 1 and not _other_cells(row, columns):
        return True
    # Beside a name, whole words such as “absent” are more likely a row of data.
    are_symbols = all(len(unit) <= _SYMBOL_LENGTH or not unit.isalpha() for unit in units)
    return units[0][0] in "([" or (len(units) > 1 and are_symbols)


def is_remark(row: Row) -> bool:
    """Whether the row has a few words and nothing else, as a footnote has."""
    return len(filled(row)) <= max(1, len(row) // 3) and not _has_number(row)


def has_words_for_numbers(rows: Sequence[Row], body: Sequence[Row]) -> bool:
    columns = _number_columns(body)
    return any(row[column].lower() not in NO_NUMBER for row in rows for column in columns)


def _has_number(row: Row) -> bool:
    return any(map(_NUMBER.fullmatch, row))


def _is_measured(row: Row) -> bool:
    numbers = [cell for cell in row if _NUMBER.fullmatch(cell)]
    return bool(numbers) and not _are_labels(numbers)


def _has_better_header(rows: Sequence[Row], count: int) -> bool:
    """Whether the first row to fill more than `count` cells is all words, with numbers below it."""
    for position, row in enumerate(rows):
        if len(cells := filled(row)) > count:
            is_words = not _has_number(row) and NO_NUMBER.isdisjoint(map(str.lower, cells))
            return is_words and any(map(_has_number, rows[position + 1 :]))
    return False


def _number_columns(body: Sequence[Row]) -> list[int]:
    """The positions of the columns that hold numbers or dates and nothing else."""
    found = []
    for position, column in enumerate(zip(*body, strict=True)):
        cells = [cell for cell in column if cell.lower() not in NO_NUMBER]
        if cells and all(map(_NUMBER.fullmatch, cells)):
            found.append(position)
    return found


def _other_cells(row: Row, number_columns: Sequence[int]) -> dict[int, str]:
    skipped = set(number_columns)
    return {column: cell for column, cell in enumerate(row) if cell and column not in skipped}


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether these numbers are years, dates or a count from 0 or 1, as column names often are."""
    if len(set(cells)) < len(cells):
        return False
    if not all(cell.isdecimal() and len(cell) < 6 for cell in cells):
        return len(cells) > 2 and all(re.fullmatch(r"\d+([-/]\d+){1,2}", cell) for cell in cells)
    numbers = [int(cell) for cell in cells]
    from_zero = len(numbers) > 1 and numbers == list(range(len(numbers)))
    from_one = len(numbers) > 3 and numbers == list(range(1, len(numbers) + 1))
    return from_zero or from_one or all(number in _YEARS for number in numbers)


def _is_ordered(cells: Sequence[str]) -> bool:
    """Whether the numbers run one way, as wavelengths or doses in a header do."""
    try:
        numbers = [float(cell.replace(",", ".")) for cell in cells]
    except ValueError:
        return False
    return numbers in (sorted(numbers), sorted(numbers, reverse=True))
