"""Read an uploaded file into a table, whatever it is called."""

import gzip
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
from tacit_engine.tables.signatures import GZIP, PARQUET, other_format

_BLOCK_BYTES = 1 << 22


def read_table(
    path: Path, options: ReadOptions, progress: Progress = silent
) -> tuple[pa.Table, list[str]]:
    """The table in a CSV, TSV or Parquet file, and notes on what was understood or skipped.

    The file may be gzipped. Its columns have the types that `tables.columns` describes.
    """
    check_file_size(path.stat().st_size)
    if not _opening(path).startswith(GZIP):
        return _read_unpacked(path, options, progress)
    with TemporaryDirectory(prefix="tacit-") as folder:
        unpacked = Path(folder) / "table"
        _gunzip(path, unpacked, portion(progress, 0, 0.2))
        return _read_unpacked(unpacked, options, portion(progress, 0.2, 1))


def _read_unpacked(
    path: Path, options: ReadOptions, progress: Progress
) -> tuple[pa.Table, list[str]]:
    opening = _opening(path)
    if name := other_format(opening):
        raise InputError(f"This file is {name}. Save the table as CSV or Parquet instead.")
    notes = Notes()
    if opening.startswith(PARQUET):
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
