"""A text file's encoding and separator, as charset-normalizer and DuckDB detect them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO, get_args

import charset_normalizer
import duckdb

from tacit_engine.errors import InputError
from tacit_engine.tables.notes import Notes
from tacit_engine.tables.params import Encoding

_SAMPLE_BYTES = 1 << 16
_HEAD_LENGTH = 1 << 21
_SNIFFED_LINES = 60
_NOT_A_TABLE = "This file is not a table in text form. Save the table as CSV or Parquet instead."

_QUOTED_CELL = re.compile(r'"[^"]*"')
_DECIMAL_COMMA_CELL = re.compile(
    r"(?m)(?<=[;\t|])[^,;\t|\n]*\d,\d[^,;\t|\n]*(?=[;\t|]|$)|^[^,;\t|\n]*\d,\d+(?=[;\t|])"
)
_DECIMAL_COMMA_COLUMN = re.compile(r"(?=.*[^\W\d])[^,;\t|\n]*(\n[-+]?[\d.]+(,\d+)?)+")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True)
class Dialect:
    encoding: str
    separator: str
    head: str
    """The file's opening text."""

    def open(self, path: Path) -> TextIO:
        return _open(path, self.encoding)


def sniff(path: Path, chosen_encoding: Encoding | None, notes: Notes) -> Dialect:
    encoding = chosen_encoding or _encoding(path)
    with _open(path, encoding) as file:
        head = file.read(_HEAD_LENGTH)
    if not head.strip():
        raise InputError("The file is empty. Export the table again.")
    if len(_CONTROL_CHARACTER.findall(head, endpos=_SAMPLE_BYTES)) > 2 + head.count("\n"):
        raise InputError(_NOT_A_TABLE)
    if not encoding.startswith("utf"):
        notes.add(f"Read the text as {encoding}. If letters look wrong, save the file as UTF-8.")
    return Dialect(encoding, _separator(head), head)


def _open(path: Path, encoding: str) -> TextIO:
    return path.open(encoding="utf_8_sig" if encoding == "utf_8" else encoding)


def _encoding(path: Path) -> str:
    usual = list(get_args(Encoding))
    matches = charset_normalizer.from_bytes(
        _telling_sample(path), steps=64, threshold=math.inf, cp_isolation=usual
    )
    # Text is never valid UTF-8 by accident. Of code pages that fit equally, take the commonest.
    fitting = [
        (name != "utf_8", match.chaos, usual.index(name), name)
        for match in matches
        for name in match.could_be_from_charset
        if name in usual
    ]
    if not fitting:
        raise InputError(_NOT_A_TABLE)
    return min(fitting)[-1]


def _telling_sample(path: Path) -> bytes:
    """The first lines that are not plain ASCII, which are all that tells encodings apart."""
    with path.open("rb") as file:
        while block := file.read(_SAMPLE_BYTES) + file.readline(_HEAD_LENGTH):
            if b"\n\0" in block or b"\0\n" in block or b"\r\0" in block:
                # UTF-16, where the read may have stopped between a line feed's two bytes.
                return block + file.read(len(block) % 2)
            if not block.isascii():
                return b"".join(line for line in block.splitlines(True) if not line.isascii())
    return b""


def _separator(head: str) -> str:
    if declared := re.match(r'"?sep=(.)"?\n', head):
        return declared[1]
    # Left in, quoted text and decimal commas mislead the sniffer into splitting at commas.
    lines = list(filter(str.strip, _QUOTED_CELL.sub("x", head).split("\n")))[:_SNIFFED_LINES]
    sample = _DECIMAL_COMMA_CELL.sub("x", "\n".join(lines))
    if "," in sample and _DECIMAL_COMMA_COLUMN.fullmatch(sample):
        return ";"
    # One setting copes with titles and the other with lists in cells, so ask the sniffer twice.
    return max(_sniffed(sample), key=lambda separator: _evenly_split(lines, separator))


def _sniffed(sample: str) -> list[str]:
    with TemporaryDirectory(prefix="tacit-") as folder, duckdb.connect() as database:
        path = Path(folder) / "sample.csv"
        path.write_text(sample + "\n", encoding="utf-8")
        query = """
            select Delimiter from sniff_csv(
                ?, null_padding = ?, ignore_errors = ?, max_line_size = ?,
                quote = '', escape = '', comment = '', all_varchar = true
            )
        """
        return [
            database.execute(query, [str(path), pad, not pad, 8 * _HEAD_LENGTH]).fetchall()[0][0]
            for pad in (True, False)
        ]


def _evenly_split(lines: Sequence[str], separator: str) -> int:
    """How many lines the separator cuts into the same number of cells."""
    widths = Counter(line.count(separator) for line in lines if separator in line)
    return max(widths.values(), default=0)
