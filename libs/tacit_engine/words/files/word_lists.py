"""Split a small file of words into lines and cells, however it was saved."""

import csv
import io
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tacit_engine.errors import InputError
from tacit_engine.progress import silent
from tacit_engine.tables.encoding import open_text
from tacit_engine.tables.notes import quoted
from tacit_engine.words import params
from tacit_engine.words.sources.text import decoding, text_encoding
from tacit_engine.words.sources.unpacking import unpacked
from tacit_engine.words.tokeniser import normalise

_COMMENT = re.compile(r"""(?m)^(?:"?#(?:[ #].*)?|"?sep=.\W*)$""")
_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200


class Line(NamedTuple):
    number: int
    cells: list[str]
    """Normalised as words are, and without the empty cells at the end."""
    as_typed: list[str]

    def error(self, problem: str) -> InputError:
        return InputError(
            f"Line {self.number:,} ({quoted(' '.join(self.as_typed).strip())}) {problem}"
        )


def read_lines(content: bytes) -> list[Line]:
    """The lines that are neither blank nor comments. The file may be gzipped or zipped."""
    text = _COMMENT.sub("", _decoded(content).replace("\xa0", " "))
    separator = _separator(text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    lines = []
    try:
        for record in reader:
            cells = [normalise(cell) for cell in record]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                lines.append(Line(reader.line_num, cells, record))
    except csv.Error as error:
        after = lines[-1].number if lines else 0
        raise InputError(
            f"A quote after line {after:,} is not closed at the end of its cell. Remove it."
        ) from error
    if not lines:
        raise InputError("The file is empty. Save it again with its words.")
    return lines


def _decoded(content: bytes) -> str:
    with TemporaryDirectory(prefix="tacit-") as folder:
        path = Path(folder) / "list"
        path.write_bytes(content)
        with unpacked([("", path)], params.MAX_LIST_BYTES, silent) as found:
            sources = [source for source in found if not source.is_readme]
            if len(sources) != 1:
                raise InputError("The zip does not hold just one file. Upload the file itself.")
            (source,) = sources
            encoding = None if source.foreign_format else text_encoding(source)
            if encoding is None:
                kind = source.foreign_format or "not text"
                raise source.error(f"is {kind}. Save the words as CSV or plain text.")
            with decoding(source), open_text(source.path, encoding) as file:
                return file.read()


def _separator(text: str) -> str:
    """Not the table reader's sniffer, which knows neither spaces nor lines of any length."""
    sample = [line.strip(" ") for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]]
    lines = [re.sub(r"\d,\d+$", "", line) if " " in line else line for line in sample if line]
    usual = (mark for mark in _SEPARATORS if 2 * sum(mark in line for line in lines) >= len(lines))
    return next(usual, " ")
