"""Read an uploaded file into a table, whatever it is called."""

import gzip
import re
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion, silent
from tacit_engine.tables.delimited.reader import read_delimited
from tacit_engine.tables.limits import check_file_size, check_unpacked_size
from tacit_engine.tables.notes import Notes
from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.parquet import read_parquet

_GZIP = b"\x1f\x8b"
_PARQUET = b"PAR1\x15"
"""The signature, and the first byte of a page header: a CSV's first column may be named PAR1."""
_BLOCK_BYTES = 1 << 22
_OTHER_FORMATS = {
    rb"PK\x03\x04": "a workbook or a zip archive",
    rb"\xd0\xcf\x11\xe0": "an Excel 97–2003 workbook",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x80[\x02-\x05]": "a Python pickle, which is never opened because it can run code",
    rb"ARROW1\0": "an Arrow or Feather file",
    rb"SQLite format 3\0": "an SQLite database",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"(?s).{257}ustar": "a tar archive",
    rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[\[\]{"]|\[[-\d.,\s]+(\]\s*)?$)': "JSON",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
}


def read_table(
    path: Path, options: ReadOptions, progress: Progress = silent
) -> tuple[pa.Table, list[str]]:
    """The table in a CSV, TSV or Parquet file, and notes on what was understood or skipped.

    The file may be gzipped. Its columns have the types that `tables.columns` describes.
    """
    check_file_size(path.stat().st_size)
    if not _opening(path).startswith(_GZIP):
        return _read_unpacked(path, options, progress)
    with TemporaryDirectory(prefix="tacit-") as folder:
        unpacked = Path(folder) / "table"
        _gunzip(path, unpacked, portion(progress, 0, 0.2))
        return _read_unpacked(unpacked, options, portion(progress, 0.2, 1))


def _read_unpacked(
    path: Path, options: ReadOptions, progress: Progress
) -> tuple[pa.Table, list[str]]:
    opening = _opening(path)
    for signature, name in _OTHER_FORMATS.items():
        if re.match(signature, opening):
            raise InputError(f"This file is {name}. Save the table as CSV or Parquet instead.")
    notes = Notes()
    if opening.startswith(_PARQUET):
        table = read_parquet(path, notes, progress)
    else:
        table = read_delimited(path, options, notes, progress)
    # Arrow would otherwise keep the parser's buffers, which are larger than the table.
    pa.default_memory_pool().release_unused()
    return table, notes.sentences()


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(512)


def _gunzip(source: Path, target: Path, progress: Progress) -> None:
    size = source.stat().st_size
    try:
        with source.open("rb") as packed, gzip.open(packed) as stream, target.open("wb") as out:
            while block := stream.read(_BLOCK_BYTES):
                check_unpacked_size(out.tell() + len(block))
                out.write(block)
                progress(packed.tell() / size, "Unpacking")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError("The gzip file is damaged or cut short. Compress it again.") from error
