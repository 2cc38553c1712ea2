"""Read and write a user's labelled word pairs."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator

from tacit_engine.errors import InputError
from tacit_engine.model import Model
from tacit_engine.spreadsheet import _FORMULA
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
_TITLE_LINES = 10
_NEEDS_GUARD = re.compile(f"{_FORMULA}|^['#]")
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
        names = [re.sub("[ -]", "_", cell).removesuffix("s") for cell in line.cells]
        if _is_header(names):
            if "anchor" not in names:
                names[names.index("word")] = "anchor"
            return names, lines[position + 1 :]
    rows = [line.cells for line in lines if len(line.cells) > 2]
    has_kinds = any(row[2] in _KINDS or row[3:] for row in rows)
    return (_PAIR_COLUMNS if has_kinds else _TRIPLE_COLUMNS), lines


def _is_header(names: list[str]) -> bool:
    if {"anchor", "word", "kind"} <= set(names):
        return True
    own = [name for name in names if name in ("anchor", "word", *_KINDS)]
    # Without a header, “anchor, moor, synonym” is a label.
    is_pair = len(own) < 3 and names[2:3] in (["synonym"], ["antonym"])
    return len({"anchor", "word"} & set(own)) == 1 and len(own) > 1 and not is_pair


def _pairs(line: Line, columns: list[str]) -> Iterator[Pair]:
    if len(line.cells) > len(columns):
        raise line.error(f"has more than {len(columns)} cells. {_LAYOUTS}")
    cells = dict(zip(columns, (_GUARD.sub("", cell) for cell in line.cells), strict=False))
    flag = cells.get("held_out", "")
    if flag not in _FLAGS:
        raise line.error(f"has {quoted(flag)} for held_out, which is true or false. {_LAYOUTS}")
    if "kind" in columns:
        kind = cells.get("kind", "")
        words = {_KINDS.get(kind, kind): cells.get("word", "")}
    else:
        words = {kind: cells[kind] for kind in _KINDS if cells.get(kind)}
    # Two bare words do not say how they are related.
    is_bare = columns is _TRIPLE_COLUMNS and len(line.cells) < 3
    if is_bare or not (cells.get("anchor") and words and all(words) and all(words.values())):
        raise line.error(f"lacks a word or its kind. {_LAYOUTS}")
    for kind, word in words.items():
        yield Pair(anchor=cells["anchor"], word=word, kind=kind, held_out=_FLAGS[flag])
