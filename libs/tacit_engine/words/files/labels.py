"""Read and write a user's labelled word pairs."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tacit_engine.errors import InputError
from tacit_engine.model import Model
from tacit_engine.spreadsheet import FORMULA
from tacit_engine.tables.notes import quoted
from tacit_engine.words.files.word_lists import Line, read_lines

_PAIR_COLUMNS = ["anchor", "word", "kind", "held_out"]
_TRIPLE_COLUMNS = ["anchor", "synonym", "antonym"]
_KINDS = {kind + ending: kind for kind in ("synonym", "antonym") for ending in ("", "s")}
_FLAGS = {
    **dict.fromkeys(["true", "yes", "y", "1", "x", "wahr", "vrai", "verdadero"], True),
    **dict.fromkeys(["false", "no", "n", "0", "", "falsch", "faux", "falso"], False),
}
"""A spreadsheet saves true and false in its own language."""
_ALIASES = {
    "word1": "anchor",
    "word2": "word",
    "relation": "kind",
    "heldout": "held_out",
    "positive": "synonym",
    "similar": "synonym",
    "negative": "antonym",
    "opposite": "antonym",
}
_TITLE_LINES = 10
_RECURRING = 3
"""Values that average this many rows each look more like kinds than antonyms."""
_NEEDS_GUARD = re.compile(f"{FORMULA}|^['#]")
_GUARD = re.compile(r"^'(?=[=+\-@'#])")
_LAYOUTS = "Use the columns anchor, word, kind and held_out, or anchor, synonym and antonym."


class Pair(Model):
    anchor: str
    word: str
    kind: str
    """Either synonym, antonym or the user's own."""
    held_out: bool = False


def read_labels(content: bytes) -> list[Pair]:
    """The distinct pairs in a file of pairs (as `write_labels` makes) or of triples."""
    columns, lines = _columns_and_body(read_lines(content))
    pairs = list(dict.fromkeys(pair for line in lines for pair in _pairs(line, columns)))
    if not pairs:
        raise InputError("The file has column names but no labels. Add a line for each.")
    return pairs


def write_labels(pairs: Iterable[Pair]) -> bytes:
    """Tab-separated, with a header. An apostrophe guards what a spreadsheet would run."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(_PAIR_COLUMNS)
    for pair in pairs:
        words = (_NEEDS_GUARD.sub(r"'\g<0>", word) for word in (pair.anchor, pair.word, pair.kind))
        writer.writerow([*words, str(pair.held_out).lower()])
    # Without the mark, Excel reads UTF-8 as the local code page.
    return (b"" if text.getvalue().isascii() else codecs.BOM_UTF8) + text.getvalue().encode()


def _columns_and_body(lines: list[Line]) -> tuple[list[str], list[Line]]:
    for position, line in enumerate(lines[:_TITLE_LINES]):
        if columns := _header(line):
            return columns, lines[position + 1 :]
    rows = [line.cells for line in lines if len(line.cells) > 2]
    if any(row[2] in _KINDS or row[3:] for row in rows):
        return _PAIR_COLUMNS, lines
    if rows and len(rows) >= _RECURRING * len({row[2] for row in rows}):
        raise InputError(f"The third column could hold kinds or antonyms. Add a header. {_LAYOUTS}")
    return _TRIPLE_COLUMNS, lines


def _header(line: Line) -> list[str] | None:
    """The columns that the line names, if it is a header."""
    plain = (re.sub("[ _-]", "", cell).removesuffix("s") for cell in line.cells)
    names = [_ALIASES.get(name, name) for name in plain]
    known = {*_PAIR_COLUMNS, *_TRIPLE_COLUMNS}.intersection(names)
    # “positive, upbeat, negative” and “anchor, moor, synonym” are labels, not headers.
    is_label = len(known) < 3 and not _KINDS.keys().isdisjoint(names[2:3])
    if is_label or len(known) < 2 or known.isdisjoint(["anchor", "word", "held_out"]):
        return None
    if "anchor" not in known and "word" in known:
        names[names.index("word")] = "anchor"
    has_words = {"word", "kind"} <= set(names) or not known.isdisjoint(_KINDS)
    if "anchor" not in names or not has_words:
        raise line.error(f"is a header that lacks a column. {_LAYOUTS}")
    return names


def _pairs(line: Line, columns: list[str]) -> Iterator[Pair]:
    if len(line.cells) > len(columns):
        raise line.error(f"has more than {len(columns)} cells. {_LAYOUTS}")
    cells = _by_column(columns, line.cells)
    flag = cells["held_out"]
    if flag not in _FLAGS:
        raise line.error(f"has {quoted(flag)} for held_out, which is true or false. {_LAYOUTS}")
    if "kind" in columns:
        kind = _KINDS.get(cells["kind"]) or _by_column(columns, line.as_typed)["kind"]
        words = {kind: cells["word"]}
    else:
        words = {kind: cells[kind] for kind in _KINDS if cells[kind]}
    # Without a header, two bare words do not say how they are related.
    is_bare = columns is _TRIPLE_COLUMNS and len(line.cells) < 3
    if is_bare or not words or not all([cells["anchor"], *words, *words.values()]):
        raise line.error(f"lacks a word or its kind. {_LAYOUTS}")
    for kind, word in words.items():
        yield Pair(anchor=cells["anchor"], word=word, kind=kind, held_out=_FLAGS[flag])


def _by_column(columns: list[str], cells: list[str]) -> defaultdict[str, str]:
    unguarded = (_GUARD.sub("", cell.strip()) for cell in cells)
    return defaultdict(str, zip(columns, unguarded, strict=False))
