"""Read a word-similarity test, such as WordSim-353, or an analogy test."""

import re
from collections import Counter
from itertools import dropwhile, takewhile
from statistics import mode
from typing import Literal

import pyarrow as pa

from tacit_engine.errors import InputError
from tacit_engine.words.files.word_lists import Line, read_lines

_SCORE = re.compile(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)(e[-+]?\d\d?)?")
_SIMILARITY_HEADER = re.compile(r"[a-z]\W?1 .*[a-z]\W?2|\b(score|sim|rating|human|related|gold)")
_ANALOGY_HEADER = re.compile(r"a b c d|\D+1 \D+2 \D+3 (\D+4|target|answer)")
_SIMILARITY = "Give two words and a score on each line."
_ANALOGY = "Give four words on each line, as in: man woman king queen."


def read_word_test(content: bytes) -> tuple[Literal["similarity", "analogy"], pa.Table]:
    """Columns a, b and score; or a, b, c and d, where a is to b as c is to d."""
    # A line that starts with a colon names a section.
    lines = [line for line in read_lines(content) if not line.cells[0].startswith(":")]
    scored = Counter(column for line in lines if (column := _score_column(line)))
    if 2 * scored.total() >= len(lines) > 0:
        return "similarity", _similarities(lines, scored.most_common(1)[0][0])
    if lines and mode(len(line.cells) for line in reversed(lines)) == 4:
        return "analogy", _analogies(lines)
    raise InputError(
        "The file is not a word test. Give each line two words and a score, for similarity, "
        "or four words, for analogies."
    )


def _score_column(line: Line) -> int | None:
    """The first number that follows two words. SimLex-999 has a part of speech between them."""
    for column, cell in enumerate(line.cells[2:], start=2):
        if _SCORE.fullmatch(cell):
            return column
    return None


def _similarities(lines: list[Line], column: int) -> pa.Table:
    # A line whose score is missing or mistyped must not pass for a header.
    above = takewhile(lambda line: _score_column(line) is None, lines)
    start = max((line.number for line in above if _is_heading(line)), default=0)
    lines = [line for line in lines if line.number > start]
    # A data frame's index may come before the words.
    first = int(column > 2 and all(line.cells[0].isdecimal() for line in lines))
    rows = []
    for line in lines:
        score = "".join(line.cells[column : column + 1])
        if not _SCORE.fullmatch(score) or not all(line.cells[first : first + 2]):
            raise line.error(f"lacks a word or its score. {_SIMILARITY}")
        rows.append((*line.cells[first : first + 2], float(score.replace(",", "."))))
    return pa.table(list(zip(*rows, strict=True)), names=["a", "b", "score"])


def _is_heading(line: Line) -> bool:
    return len(line.cells) == 1 or _SIMILARITY_HEADER.search(" ".join(line.cells)) is not None


def _analogies(lines: list[Line]) -> pa.Table:
    lines = list(dropwhile(lambda line: len(line.cells) == 1, lines))
    if len(lines) > 1 and _ANALOGY_HEADER.fullmatch(" ".join(lines[0].cells)):
        del lines[0]
    for line in lines:
        if len(line.cells) != 4 or not all(line.cells):
            raise line.error(f"does not have four words. {_ANALOGY}")
    return pa.table(list(zip(*(line.cells for line in lines), strict=True)), names=list("abcd"))
