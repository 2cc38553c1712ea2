"""What a reader understood, changed or skipped, in sentences for the user."""

from collections.abc import Iterable
from typing import Any

from tacit_engine.wording import listed

_QUOTED_LENGTH = 60


class Notes:
    """Collects notes, and says once what holds for many columns."""

    def __init__(self) -> None:
        self.facts: dict[str, Any] = {}
        """The fields of `Understood` that have been found so far."""
        self._on_file: list[str] = []
        self._columns_of: dict[str, dict[str, None]] = {}

    def add(self, sentence: str) -> None:
        self._on_file.append(sentence)

    def about(self, column: str, remark: str) -> None:
        """Add a remark that reads on from the column's name, such as “kept as text”."""
        self._columns_of.setdefault(remark, {})[column] = None

    def sentences(self) -> list[str]:
        on_columns = (f"{all_quoted(names)}: {text}." for text, names in self._columns_of.items())
        return [*self._on_file, *on_columns]


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= _QUOTED_LENGTH else f"“{text[:_QUOTED_LENGTH]}…”"


def all_quoted(texts: Iterable[str]) -> str:
    return listed([quoted(text) for text in texts])
