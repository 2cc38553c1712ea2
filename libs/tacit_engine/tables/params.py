"""The table reader's limits, and what a user can tell it when the file alone does not say."""

from typing import Literal, TypeAlias

from tacit_engine.errors import InputError
from tacit_engine.model import Model

MAX_FILE_BYTES = 2 * 1024**3
MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_ROWS = 10_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000

Encoding: TypeAlias = Literal[
    "utf_8",
    "utf_16",
    "utf_16_le",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp932",
    "cp949",
    "gb18030",
    "big5",
    "mac_roman",
]
"""The encodings that spreadsheets save in, commonest first."""


class ReadOptions(Model):
    """The date order and decimal mark settle only the columns that could be read both ways."""

    date_order: Literal["day_first", "month_first"] | None = None
    """Whether 03/04/2020 is 3 April or 4 March."""
    decimal_mark: Literal[".", ","] | None = None
    """The mark before the decimals, which says whether 1,234 is above a thousand or below two."""
    header: bool | None = None
    """Whether the table's first row holds the column names."""
    encoding: Encoding | None = None
    """Replaces the detected text encoding."""


class AmbiguityError(InputError):
    """The file can be read in more than one way, and the user has to choose."""

    def __init__(self, message: str, choices: list[tuple[str, ReadOptions]]) -> None:
        super().__init__(message)
        self.choices = choices
        """For each reading, a label and the complete options that select it."""
