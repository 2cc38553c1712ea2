"""What a user can tell the table reader, when the file alone does not say."""

from typing import Literal

from tacit_engine.errors import InputError
from tacit_engine.model import Model


class ReadOptions(Model):
    """Each option settles only the columns that could be read both ways."""

    date_order: Literal["day_first", "month_first"] | None = None
    """Whether 03/04/2020 is 3 April or 4 March."""
    decimal_mark: Literal[".", ","] | None = None
    """The mark before the decimals, which says whether 1,234 is above a thousand or below two."""


class AmbiguityError(InputError):
    """The file can be read in more than one way, and the user has to choose."""

    def __init__(self, message: str, choices: list[tuple[str, ReadOptions]]) -> None:
        super().__init__(message)
        self.choices = choices
        """For each reading, a label and the complete options that select it."""
