"""Decide which of a table's columns hold the text, the label and the split."""

import re
from collections.abc import Sequence
from statistics import fmean

from tacit_engine.tables.notes import all_quoted, quoted
from tacit_engine.words.params import ColumnChoiceError, CorpusOptions
from tacit_engine.words.tokeniser import normalise

_TEXT_NAME = re.compile(
    r"(.*[ _])?text|(review|sentence|document|content|comment|tweet|message)s?|body|abstract"
)
_LABEL_NAMES = (("label", "labels"), ("class", "sentiment"))
_SPLIT_NAMES = (("split",),)
_PROSE_WORDS = 4
"""A column with this many words in its average cell is prose."""
_LONGEST_NAME = 60


def choose_columns(
    columns: list[str], sample: Sequence[Sequence[object]], options: CorpusOptions
) -> CorpusOptions:
    """The options with the table's own spelling of each name, and with `text` always set."""
    text, label, split = (
        _named(name, columns) if name else None
        for name in (options.text, options.label, options.split)
    )
    if text is None:
        label = label or _called(_LABEL_NAMES, columns)
        split = split or _called(_SPLIT_NAMES, columns)
        lengths = {
            name: fmean([len(str(row[position] or "").split()) for row in sample] or [0])
            for position, name in enumerate(columns)
            if name not in (label, split)
        }
        text = columns[0] if len(columns) == 1 else _obvious_text(lengths)
    if text is None:
        raise ColumnChoiceError(
            f"It is not clear which column holds the text. Choose among {all_quoted(columns)}.",
            columns,
        )
    return CorpusOptions(text=text, label=label, split=split)


def is_header(row: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether the row names the columns. It is data if it is prose, or its values recur below."""
    if any(map(is_text_name, row)):
        return True
    recurs = any(cell and cell in below for cell, *below in zip(row, *body, strict=True))
    is_prose = any(len(cell) > _LONGEST_NAME and not cell.endswith("?") for cell in row)
    return not (recurs or is_prose)


def is_text_name(name: str) -> bool:
    return len(name.split()) < 3 and _TEXT_NAME.fullmatch(normalise(name)) is not None


def _named(wanted: str, columns: list[str]) -> str:
    if wanted in columns:
        return wanted
    if alike := _called([[normalise(wanted)]], columns):
        return alike
    raise ColumnChoiceError(
        f"The table has no column {quoted(wanted)}. Choose among {all_quoted(columns)}.", columns
    )


def _called(preferences: Sequence[Sequence[str]], columns: list[str]) -> str | None:
    """The column with one of the first names that any column has, unless several do."""
    for names in preferences:
        if found := [column for column in columns if normalise(column) in names]:
            return found[0] if len(found) == 1 else None
    return None


def _obvious_text(lengths: dict[str, float]) -> str | None:
    """Given the words in each column's average cell, the one that stands out by name or length."""
    named = [name for name in lengths if is_text_name(name)]
    prose = [name for name, words in lengths.items() if words >= _PROSE_WORDS]
    longest = max(lengths.values(), default=0)
    for found in (
        [name for name in named if normalise(name) == "text"],
        [name for name in named if name in prose or not prose],
        [name for name in prose if 4 * lengths[name] > longest],
        [name for name, words in lengths.items() if words > 1],
    ):
        if len(found) == 1:
            return found[0]
    return None
