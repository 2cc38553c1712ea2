"""Read a text file's documents: its lines, or its paragraphs if it is hard-wrapped."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice, pairwise
from statistics import fmean
from typing import TextIO

from tacit_engine.tables.encoding import CONTROL_CHARACTER, encoding_of
from tacit_engine.words.sources.unpacking import Source

_LONGEST_LINE = 1 << 20
"""In characters. A longer line is cut at a space, so that it is never in memory all at once."""
_LONGEST_PARAGRAPH = 10_000
"""In lines."""
_HEAD_LENGTH = 1 << 17
_WRAPPED_WIDTHS = range(30, 133)
_SENTENCE_END = re.compile(r"""[.!?…。।]["'”’»)]*$""")


def text_encoding(source: Source) -> str | None:
    """None when the file is not text."""
    if (encoding := encoding_of(source.path)) is None:
        return None
    opening = source.opening.decode(encoding, "replace")
    return None if len(CONTROL_CHARACTER.findall(opening)) > 2 + len(opening) / 100 else encoding


@contextmanager
def decoding(source: Source) -> Iterator[None]:
    """Explain a decoding error inside the block."""
    try:
        yield
    except UnicodeError as error:
        raise source.error("is not all in one text encoding. Save it again as UTF-8.") from error


def head_of(file: TextIO) -> list[str]:
    """The first lines. The file is left at its start."""
    head = file.read(_HEAD_LENGTH)
    file.seek(0)
    return head.strip().split("\n")


def lines(file: TextIO) -> Iterator[str]:
    """The lines that are not blank."""
    return (line for line in _all_lines(file) if not line.isspace())


def paragraphs(file: TextIO) -> Iterator[str]:
    for blank, run in groupby(_all_lines(file), str.isspace):
        while not blank and (paragraph := "".join(islice(run, _LONGEST_PARAGRAPH))):
            yield paragraph


def is_hard_wrapped(head: Sequence[str]) -> bool:
    """Whether blank lines part the text, and the lines between them break at a common margin."""
    trimmed = [line.rstrip() for line in head]
    continued = [line for line, following in pairwise(trimmed) if line and following]
    if not continued or 200 * trimmed.count("") < len(trimmed):
        return False
    margin = sorted(map(len, continued))[len(continued) * 9 // 10]
    broken = [len(line) > 0.7 * margin and not _SENTENCE_END.search(line) for line in continued]
    return margin in _WRAPPED_WIDTHS and fmean(broken) > 0.5


def _all_lines(file: TextIO) -> Iterator[str]:
    while line := file.readline(_LONGEST_LINE):
        while len(line) in range(_LONGEST_LINE, _LONGEST_LINE + 200) and not line[-1].isspace():
            line += file.read(1) or " "
        yield line
