"""Read CSV, TSV and text in columns with Arrow, after putting right any unusual quoting."""

import csv
import io
import re
from functools import partial
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion
from tacit_engine.tables.assembly import Columns
from tacit_engine.tables.cells.layout import table_among
from tacit_engine.tables.cells.parsing import parsed
from tacit_engine.tables.encoding import open_text
from tacit_engine.tables.formats.dialect import is_spaced, separator_of
from tacit_engine.tables.limits import check_shape
from tacit_engine.tables.notes import Notes
from tacit_engine.tables.params import ReadOptions

_HEAD_ROWS = 100
_BLOCK_BYTES = 1 << 23
_QUOTED = r'"[^"]*(?:""[^"]*)*"'

csv.field_size_limit(_BLOCK_BYTES)


def read_delimited(
    path: Path, encoding: str, head: str, options: ReadOptions, notes: Notes, progress: Progress
) -> Columns:
    separator = options.separator or separator_of(head)
    if options.separator is None and is_spaced(head, separator):
        separator = " "
    notes.facts |= {"format": "text", "separator": separator}
    progress(0, "Checking the quotes")
    source = partial(pa.OSFile, str(path))
    if separator == " " or not _is_standard(path, encoding, separator):
        with open_text(path, encoding) as file:
            text = _standardised(file.read(), separator)
        source, encoding, head = partial(pa.BufferReader, text.encode()), "utf_8", text[: len(head)]
        del text
    width = max(map(len, islice(csv.reader(io.StringIO(head), delimiter=separator), _HEAD_ROWS)))
    cells = table_among(
        _cells(source, encoding, separator, width, portion(progress, 0, 0.4)), options, notes
    )
    return parsed(cells, options, notes, portion(progress, 0.4, 1))


def _is_standard(path: Path, encoding: str, separator: str) -> bool:
    """Whether the quotes follow RFC 4180. Arrow misreads any others without a word."""
    if encoding.startswith("utf_16"):
        return False
    stop = rf"\x{ord(separator):02x}\r\n"
    cell = rf'(?:{_QUOTED}| *(?:[^" {stop}][^{stop}]*)?)'
    with pa.memory_map(str(path)) as file:
        if encoding != "utf_8" or file.read(3) != b"\xef\xbb\xbf":
            file.seek(0)
        content = file.read_buffer()
    ends = pa.array([0, content.size], pa.int64()).buffers()[1]
    whole = pa.Array.from_buffers(pa.large_binary(), 1, [None, ends, content])
    return bool(pc.match_substring_regex(whole, rf"^{cell}(?:[{stop}]{cell})*$").true_count)


def _standardised(text: str, separator: str) -> str:
    """The text with quotes as RFC 4180 has them, and with one space between spaced columns."""
    if separator == " ":
        text = "\n".join(map(str.strip, text.split("\n")))
        text = re.sub(r"(?m)^#(.*)(?=\n?(.*))", _uncommented, text)
        spaces = rf"(?<!\S)({_QUOTED})|(?: [ \t]|\t)[ \t]*"
        text = re.sub(spaces, lambda found: found[1] or " ", text)
    stop, pad = re.escape(separator) + r"\n", "" if separator == " " else " *"
    end = rf"{pad}(?![^{stop}])"
    cell = (
        rf"(?<![^{stop}]){pad}(?:(?P<standard>{_QUOTED}){end}"
        rf'|"(?P<escaped>(?:[^"\\\n]|\\.)*)"{end}|(?P<literal>"[^"\n]*"[^"{stop}][^{stop}]*)|")'
    )

    def standard(found: re.Match[str]) -> str:
        if found["standard"]:
            return found["standard"]
        if content := found["literal"] or (found["escaped"] or "").replace('\\"', '"'):
            return '"{}"'.format(content.replace('"', '""'))
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(
            f"Line {line:,} of the file opens a quote that is not closed at the end of its "
            'cell. Close it, and write any quote inside the cell twice ("").'
        )

    return re.sub(cell, standard, text) if '"' in text else text


def _uncommented(found: re.Match[str]) -> str:
    """A comment is one cell, unless it names the numbers below it, as NumPy's header does."""
    comment, below = found.groups()
    if len(comment.split()) == len(below.split()) and re.match(r"[-+.]?\d", below):
        return comment.strip()
    return '"{}"'.format(found[0].replace('"', '""'))


def _cells(
    source: "partial[pa.NativeFile]", encoding: str, separator: str, width: int, progress: Progress
) -> pa.Table:
    """A row for each record, blank lines too. A null is a cell that a short row does not reach."""
    check_shape(0, width)
    widths = {width}

    def too_long(row: arrow_csv.InvalidRow) -> str:
        widths.add(row.actual_columns)
        return "skip"

    schema = pa.schema([(str(position), pa.string()) for position in range(width)])
    batches: list[pa.RecordBatch] = []
    rows = 0
    with source() as file:
        size = file.size()
        try:
            for batch in arrow_csv.open_csv(
                file,
                arrow_csv.ReadOptions(
                    column_names=schema.names, block_size=_BLOCK_BYTES, encoding=encoding
                ),
                arrow_csv.ParseOptions(
                    delimiter=separator,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    pad_short_rows=True,
                    invalid_row_handler=too_long,
                ),
                arrow_csv.ConvertOptions(column_types=schema),
            ):
                progress(min(len(batches) * _BLOCK_BYTES / size, 1), "Reading rows")
                batches.append(batch)
                # The header, and any title above it, are not rows of the table.
                check_shape((rows := rows + len(batch)) - _HEAD_ROWS, width)
        except pa.ArrowInvalid as error:
            if "UTF8" in str(error):
                raise UnicodeError from error
            raise InputError(
                f"A row of the file is longer than the limit of {_BLOCK_BYTES >> 20} MB. "
                "Shorten it, or save the table as Parquet."
            ) from error
    if max(widths) == width:
        return pa.Table.from_batches(batches, schema)
    del batches
    return _cells(source, encoding, separator, max(widths), portion(progress, 1, 1))
