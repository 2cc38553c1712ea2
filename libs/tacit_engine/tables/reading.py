"""Read an uploaded file into a table, whatever it is called."""

import gzip
import re
import zipfile
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import pyarrow as pa

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion, silent
from tacit_engine.tables import signatures
from tacit_engine.tables.assembly import Columns
from tacit_engine.tables.finishing import finished
from tacit_engine.tables.formats.arrays import read_npy, read_npz
from tacit_engine.tables.formats.delimited import read_delimited
from tacit_engine.tables.formats.dialect import opening_text
from tacit_engine.tables.formats.parquet import read_parquet
from tacit_engine.tables.formats.records import read_json
from tacit_engine.tables.formats.workbook import read_workbook
from tacit_engine.tables.limits import check_file_size, check_unpacked_size
from tacit_engine.tables.notes import Notes, quoted
from tacit_engine.tables.params import AmbiguityError, ReadOptions, Understood

_BLOCK_BYTES = 1 << 22
_OPENING_BYTES = 512
_OFFERED_SHEETS = 12
_NO_DATA = re.compile(r"/$|^__MACOSX/|\.DS_Store$")


def read_table(
    path: Path, options: ReadOptions, progress: Progress = silent
) -> tuple[pa.Table, Understood]:
    """The table in a file, which may be compressed, with the types of `tables.columns`."""
    check_file_size(path.stat().st_size)
    notes = Notes()
    try:
        with TemporaryDirectory(prefix="tacit-") as folder:
            if _unpack(path, unpacked := Path(folder, "table"), portion(progress, 0, 0.2)):
                path, progress = unpacked, portion(progress, 0.2, 1)
            table = finished(_columns(path, options, notes, progress), options, notes)
    except signatures.DAMAGE as error:
        raise InputError("The compressed file is damaged or cut short. Save it again.") from error
    except UnicodeError as error:
        raise InputError(
            "Part of the file is not in the text encoding of the rest, or not in the one chosen. "
            "Choose its encoding, or save it again as UTF-8."
        ) from error
    except InputError as error:
        raise _offering_other_sheets(error, options, notes) from None
    # Arrow would otherwise keep the parser's buffers, which are larger than the table.
    pa.default_memory_pool().release_unused()
    understood = Understood(**notes.facts, notes=notes.sentences())
    for option in ("sheet", "encoding", "separator", "header_row"):
        if getattr(options, option) is not None and getattr(understood, option) is None:
            raise InputError(
                f"This file has no {option.replace('_', ' ')} to choose. Leave it out."
            )
    return table, understood


def _columns(path: Path, options: ReadOptions, notes: Notes, progress: Progress) -> Columns:
    opening = _opening(path)
    if opening.startswith(signatures.PARQUET):
        return read_parquet(path, notes, progress)
    if opening.startswith(signatures.NUMPY):
        return read_npy(path, notes)
    if opening.startswith(signatures.ZIP):
        with zipfile.ZipFile(path) as archive:
            check_unpacked_size(sum(member.file_size for member in archive.infolist()))
            if all(name.endswith(".npy") for name in archive.namelist()):
                return read_npz(archive, options, notes, progress)
    if opening.startswith((signatures.ZIP, signatures.OLD_WORKBOOK)):
        return read_workbook(path, options, notes, progress)
    if (name := signatures.other_format(opening)) not in (None, "JSON"):
        raise InputError(f"This file is {name}. Save the table as CSV or Parquet instead.")
    encoding, head = opening_text(path, options.encoding, notes)
    uncommented = re.sub(rf"(?m)^{signatures.JSON_COMMENT}.*", "", head[: 8 * _OPENING_BYTES])
    if options.separator is None and re.match(signatures.JSON, uncommented):
        return read_json(path, encoding, options, notes, progress)
    return read_delimited(path, encoding, head, options, notes, progress)


def _offering_other_sheets(error: InputError, options: ReadOptions, notes: Notes) -> InputError:
    """A workbook's first sheet is often a cover page, which need not read as a table."""
    sheet = notes.facts.get("sheet")
    others = [name for name in notes.facts.get("sheets", ()) if name != sheet][:_OFFERED_SHEETS]
    if isinstance(error, AmbiguityError) or options.sheet is not None or not others:
        return error
    choices = [
        (f"Read {quoted(name)}", options.model_copy(update={"sheet": name})) for name in others
    ]
    return AmbiguityError(f"{quoted(str(sheet))} cannot be read. {error}", choices)


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_OPENING_BYTES)


def _unpack(source: Path, target: Path, progress: Progress) -> bool:
    """Unpack a gzipped file, or a zip archive's only file. Say whether it was either."""
    size, opening = source.stat().st_size, _opening(source)
    with ExitStack() as stack:
        packed = stack.enter_context(source.open("rb"))
        if opening.startswith(signatures.GZIP):
            stream: IO[bytes] | gzip.GzipFile = stack.enter_context(gzip.open(packed))
        elif opening.startswith(signatures.ZIP):
            archive = stack.enter_context(zipfile.ZipFile(packed))
            files = [each for each in archive.infolist() if not _NO_DATA.search(each.filename)]
            if len(files) != 1 or files[0].filename.endswith(".npy"):
                return False
            try:
                stream = stack.enter_context(archive.open(files[0]))
            except (RuntimeError, OSError) as error:
                raise InputError(
                    "The zip archive has a password, or is packed in an unusual way. "
                    "Upload the file from inside it."
                ) from error
        else:
            return False
        out = stack.enter_context(target.open("wb"))
        while block := stream.read(_BLOCK_BYTES):
            check_unpacked_size(out.tell() + len(block))
            out.write(block)
            progress(packed.tell() / size, "Unpacking")
    return True
