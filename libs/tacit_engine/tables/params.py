"""The table reader's limits, what a user can tell it, and what it tells the user."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tacit_engine.errors import InputError
from tacit_engine.model import Model

MAX_FILE_BYTES = 4 * 1024**3
MAX_UNPACKED_BYTES = 8 * 1024**3
MAX_ROWS = 10_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 1_000_000_000

ColumnType: TypeAlias = Literal["number", "category", "date", "text"]
Encoding: TypeAlias = Literal[
    "utf_8",
    "utf_16",
    "utf_16_le",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp932",
    "cp949",
    "gb18030",
    "big5hkscs",
    "mac_roman",
]
"""The encodings that spreadsheets save in."""
Separator: TypeAlias = Annotated[str, Field(pattern=r"^[\t !#-/:-@\[-`{-~]$")]
"""A tab, a space, or any ASCII punctuation but the quote."""


class ReadOptions(Model):
    """Corrections to what the reader finds by itself."""

    sheet: str | None = None
    """Which of the file's tables to read: a sheet, a group of arrays or a list of records."""
    encoding: Encoding | None = None
    separator: Separator | None = None
    """A space stands for any run of spaces and tabs."""
    header_row: int | None = Field(None, ge=0, le=MAX_ROWS)
    """The file's row, counted from 1, that holds the column names; 0 when none does."""
    all_rows: bool = False
    """Keep the rows that look like units, totals or footnotes."""
    missing: tuple[str, ...] = Field((), max_length=100)
    """More values that mean “missing”, in any column, such as -200."""
    types: dict[str, ColumnType] = Field(default_factory=dict, max_length=MAX_COLUMNS)
    """By column name. Cells that do not fit the type become missing, and a note counts them."""
    date_order: Literal["day_first", "month_first"] | None = None
    """Whether 03/04/2020 is 3 April or 4 March, in a column that could be read both ways."""
    decimal_mark: Literal[".", ","] | None = None
    """Whether 1,234 is above a thousand or below two, in a column that could be read both ways."""


class Understood(Model):
    """How a file was read. What does not apply to its format is null or empty."""

    format: Literal["text", "workbook", "json", "numpy", "parquet"]
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    first_rows: dict[int, str] = Field(default_factory=dict)
    """How the first rows that are not blank begin, by their number, for choosing the header."""
    notes: tuple[str, ...] = ()
    """What was skipped or reinterpreted."""


class AmbiguityError(InputError):
    """The file can be read in more than one way, and the user has to choose."""

    def __init__(self, message: str, choices: list[tuple[str, ReadOptions]]) -> None:
        super().__init__(message)
        self.choices = choices
        """For each reading, a label and the complete options that select it."""
