"""Read JSON and JSON Lines. A nested object gives a column for each of its fields."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa
from pydantic_core import from_json

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion
from tacit_engine.tables.assembly import Columns, distinct_names
from tacit_engine.tables.cells.grid import cells_of, grid_of
from tacit_engine.tables.cells.layout import table_among
from tacit_engine.tables.cells.parsing import parsed
from tacit_engine.tables.encoding import open_text
from tacit_engine.tables.formats.sheets import chosen_sheet
from tacit_engine.tables.limits import check_shape
from tacit_engine.tables.notes import Notes, all_quoted
from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.signatures import JSON_COMMENT

_BATCH_ROWS = 4096
_KEY = "(key)"
"""The column for the keys of rows that have them."""
_COMMENT = re.compile(rf"(?m)^{JSON_COMMENT}.*")


def read_json(
    path: Path, encoding: str, options: ReadOptions, notes: Notes, progress: Progress
) -> Columns:
    notes.facts["format"] = "json"
    reading = portion(progress, 0, 0.7)
    with open_text(path, encoding) as file:
        rows = _rows(file, path.stat().st_size, options, notes, reading)
        head = list(islice(rows, 1))
        if not head:
            raise InputError("The table has no rows. Export it again with its data.")
        if isinstance(head[0], list):
            grid = [*map(_listed, chain(head, rows))]
            cells = table_among(grid_of(grid, portion(progress, 0.7, 0.7)), options, notes)
        else:
            cells = _cells(chain(head, rows), notes)
    return parsed(cells, options, notes, portion(progress, 0.7, 1))


def _rows(
    file: TextIO, size: int, options: ReadOptions, notes: Notes, progress: Progress
) -> Iterator[Any]:
    """The values of JSON Lines one by one, or the rows in a whole document."""
    numbered = enumerate(file, start=1)
    lines = (each for each in numbered if not (each[1].isspace() or _COMMENT.match(each[1])))
    head = list(islice(lines, 2))
    if len(head) == 2 and _is_complete(head[0][1]):
        for number, line in chain(head, lines):
            if number % _BATCH_ROWS == 0:
                progress(file.buffer.tell() / size, "Reading rows")
            yield _decoded(line, f"Line {number:,}")
        return
    file.seek(0)
    document = _decoded(_COMMENT.sub("", file.read()), "The file")
    rows = document if isinstance(document, list) else _rows_in(document, options, notes)
    for number, row in enumerate(rows):
        if number % _BATCH_ROWS == 0:
            progress(number / len(rows), "Reading rows")
        yield row


def _is_complete(line: str) -> bool:
    try:
        from_json(line)
    except ValueError:
        return False
    return True


def _decoded(text: str, place: str) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        raise InputError(f"{place} is not valid JSON: {error}. Correct it there.") from error


def _rows_in(document: dict[str, Any], options: ReadOptions, notes: Notes) -> list[Any]:
    """An object may hold lists of records, as web services send, or any of pandas' layouts."""
    fields = _flat(document)
    lists = {key: value for key, value in fields.items() if isinstance(value, list) and value}
    sheets = [key for key, rows in lists.items() if isinstance(rows[0], dict)]
    if sheets:
        longest = max(sheets, key=lambda key: (key == "data", len(lists[key])))
        if others := [key for key in fields if key not in sheets]:
            notes.add(f"Skipped {all_quoted(others)}, outside the list of rows.")
        return lists[chosen_sheet(sheets, options.sheet, longest, notes)]
    if {"columns", "data"} <= lists.keys() and isinstance(lists["data"][0], list):
        rows, keys = [lists["columns"], *lists["data"]], lists.get("index", [])
        if _counts(map(str, keys)) or len(keys) != len(lists["data"]):
            return rows
        return [[key, *_listed(row)] for key, row in zip([_KEY, *keys], rows, strict=True)]
    if len(lists) == len(fields) and len({len(values) for values in lists.values()}) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if not document or not all(isinstance(value, dict) for value in document.values()):
        return [document]
    inner = dict.fromkeys(chain.from_iterable(document.values()))
    # The rows are the side that counts from 0, or else the longer one.
    if (_counts(inner), len(inner)) > (_counts(document), len(document)):
        document = {row: {name: of.get(row) for name, of in document.items()} for row in inner}
    if _counts(document):
        return [*document.values()]
    return [{_KEY: key, **row} for key, row in document.items()]


def _listed(row: Any) -> list[Any]:
    return row if isinstance(row, list) else [row]


def _counts(keys: Iterable[str]) -> bool:
    return all(key == str(position) for position, key in enumerate(keys))


def _flat(record: object, prefix: str = "") -> dict[str, Any]:
    if not isinstance(record, dict):
        return {"value": record}
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def _cells(records: Iterator[Any], notes: Notes) -> dict[str, pa.ChunkedArray]:
    """A column of text for each key that any record has."""
    chunks: dict[str, list[pa.Array]] = defaultdict(list)
    rows = 0
    while batch := [_flat(record) for record in islice(records, _BATCH_ROWS)]:
        keys = dict.fromkeys(chain(chunks, *batch))
        check_shape(rows + len(batch), len(keys))
        for key in keys:
            if key not in chunks:
                chunks[key].append(pa.nulls(rows, pa.string()))
            chunks[key].append(cells_of(record.get(key) for record in batch))
        rows += len(batch)
    names = distinct_names([*chunks], notes)
    return dict(zip(names, map(pa.chunked_array, chunks.values()), strict=True))
