"""A text file's encoding, and its separator as DuckDB detects it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from tacit_engine.errors import InputError
from tacit_engine.tables.encoding import CONTROL_CHARACTER, encoding_of, open_text
from tacit_engine.tables.notes import Notes
from tacit_engine.tables.params import Encoding

_CHECKED_LENGTH = 1 << 16
HEAD_LENGTH = 1 << 21
_SNIFFED_LINES = 60
_NOT_A_TABLE = "This file is not a table in text form. Save the table as CSV or Parquet instead."

_QUOTED_CELL = re.compile(r'(?<!\w)"[^"]*"')
_DECIMAL_COMMA_CELL = re.compile(
    r"(?m)(?<=[;\t|])[^,;\t|\n]*\d,\d[^,;\t|\n]*(?=[;\t|]|$)|^[^,;\t|\n]*\d,\d+(?=[;\t|])"
)
_DECIMAL_COMMA_COLUMN = re.compile(r"(?=.*[^\W\d])[^,;\t|\n]*(\n[-+]?[\d.]+(,\d+)?)+")


@dataclass(frozen=True)
class Dialect:
    encoding: str
    separator: str
    head: str
    """The file's opening text."""


def sniff(path: Path, chosen_encoding: Encoding | None, notes: Notes) -> Dialect:
    encoding, head = opening_text(path, chosen_encoding, notes)
    return Dialect(encoding, separator_of(head), head)


def opening_text(path: Path, chosen_encoding: Encoding | None, notes: Notes) -> tuple[str, str]:
    """The file's encoding, and how it begins."""
    encoding = chosen_encoding or encoding_of(path)
    if encoding is None:
        raise InputError(_NOT_A_TABLE)
    with open_text(path, encoding) as file:
        head = file.read(HEAD_LENGTH)
    if not head.strip():
        raise InputError("The file is empty. Export the table again.")
    if len(CONTROL_CHARACTER.findall(head, endpos=_CHECKED_LENGTH)) > 2 + head.count("\n"):
        raise InputError(_NOT_A_TABLE)
    notes.facts["encoding"] = encoding
    if not chosen_encoding and not encoding.startswith("utf"):
        notes.add(f"Read the text as {encoding}. If letters look wrong, choose another encoding.")
    return encoding, head


def is_spaced(head: str, separator: str) -> bool:
    """Whether spaces part the lines into columns, with numbers, better than `separator` does."""
    lines = _lines(head)[:-1] if len(head) == HEAD_LENGTH else _lines(head)
    header, *rows = [line.split() for line in lines if not line.startswith("#")] or [[]]
    if not rows or 2 * _evenly_split(lines, separator) > len(lines):
        return False
    width = len(rows[0])
    # R leaves the column of row names without a name.
    is_named = len(header) == width or (len(header) == width - 1 and '"' in head)
    is_even = width > 1 and all(len(row) == width for row in rows)
    return is_named and is_even and any(re.fullmatch(r"[-+.\d]+(e.\d+)?", cell) for cell in rows[0])


def _lines(head: str) -> list[str]:
    """Left in, quoted text would mislead by the separators in it."""
    return list(filter(str.strip, _QUOTED_CELL.sub("x", head).split("\n")))[:_SNIFFED_LINES]


def separator_of(head: str) -> str:
    if declared := re.match(r'"?sep=([\t,;|])"?\n', head):
        return declared[1]
    lines = _lines(head)
    # Left in, decimal commas mislead the sniffer into splitting at them.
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
            database.execute(query, [str(path), pad, not pad, 8 * HEAD_LENGTH]).fetchall()[0][0]
            for pad in (True, False)
        ]


def _evenly_split(lines: Sequence[str], separator: str) -> int:
    """How many lines the separator cuts into the same number of cells."""
    widths = Counter(line.count(separator) for line in lines if separator in line)
    return max(widths.values(), default=0)
