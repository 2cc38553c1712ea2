"""Turn uploads, which may be gzipped or zipped, into plain files on disk."""

import gzip
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion
from tacit_engine.tables.notes import quoted
from tacit_engine.tables.signatures import DAMAGE, GZIP, other_format
from tacit_engine.words import params

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_BLOCK_BYTES = 1 << 22
_OPENING_BYTES = 1 << 12
_SYSTEM_FILE = re.compile(r"(?i)(^|/)(__MACOSX/|\.[^./]|thumbs\.db$|desktop\.ini$)")
_ABOUT_THE_ARCHIVE = re.compile(r"(?i)(^|/)(readme|licen[cs]e|copying)(\.\w+)?$")
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}


@dataclass(frozen=True)
class Source:
    """One plain file. Its name is for messages and for its ending, and is never a path."""

    name: str
    path: Path
    from_zip: bool = False

    @cached_property
    def size(self) -> int:
        return self.path.stat().st_size

    @cached_property
    def opening(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(_OPENING_BYTES)

    @property
    def foreign_format(self) -> str | None:
        """What the file is, such as “a PDF document”, if its signature is a well-known one."""
        return other_format(self.opening)

    @property
    def is_readme(self) -> bool:
        """Whether the file only describes the archive that it came in."""
        return self.from_zip and _ABOUT_THE_ARCHIVE.search(self.name) is not None

    def error(self, problem: str) -> InputError:
        """The problem reads on from the file's name, as in “is empty. Export it again.”"""
        return InputError(f"{quoted(self.name) if self.name else 'The file'} {problem}")


@contextmanager
def unpacked(
    files: Sequence[tuple[str, Path]], max_bytes: int, progress: Progress
) -> Iterator[list[Source]]:
    """The plain files among and inside `files`, which last until the block ends."""
    with TemporaryDirectory(prefix="tacit-") as folder:
        unpacker = _Unpacker(Path(folder), max_bytes)
        for done, (name, path) in enumerate(files):
            upload = Source(name, path)
            try:
                unpacker.add(upload, portion(progress, done / len(files), (done + 1) / len(files)))
            except DAMAGE as error:
                raise upload.error("is damaged or cut short. Compress it again.") from error
        yield unpacker.sources


class _Unpacker:
    def __init__(self, folder: Path, max_bytes: int) -> None:
        self.sources: list[Source] = []
        self._folder = folder
        self._max_bytes = max_bytes
        self._bytes = 0
        self._copies = 0

    def add(self, upload: Source, progress: Progress) -> None:
        with upload.path.open("rb") as file:

            def report() -> None:
                progress(file.tell() / upload.size, "Unpacking")

            if upload.opening.startswith(_ZIP):
                self._unzip(upload, file, report)
            else:
                self._keep(upload, file, report)

    def _unzip(self, upload: Source, file: IO[bytes], report: Callable[[], None]) -> None:
        with zipfile.ZipFile(file) as archive:
            if _OFFICE_PARTS.intersection(archive.namelist()):
                raise upload.error("is a workbook or a document. Save it as CSV or plain text.")
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not _SYSTEM_FILE.search(member.filename)
            ]
            self._check(len(members), sum(member.file_size for member in members))
            for member in members:
                try:
                    stream = archive.open(member)
                except RuntimeError as error:
                    raise upload.error(
                        "has a password, or is compressed in an unusual way. Zip it again without."
                    ) from error
                with stream:
                    source = Source(member.filename, self._copy(stream, report), from_zip=True)
                with source.path.open("rb") as inner:
                    self._keep(source, inner, report)

    def _keep(self, source: Source, file: IO[bytes], report: Callable[[], None]) -> None:
        if source.opening.startswith(GZIP):
            with gzip.GzipFile(fileobj=file) as stream:
                name = re.sub(r"(?i)\.gz$", "", source.name)
                source = Source(name, self._copy(stream, report), source.from_zip)
        self._check(1, source.size)
        self._bytes += source.size
        self.sources.append(source)

    def _copy(self, stream: IO[bytes] | BufferedIOBase, report: Callable[[], None]) -> Path:
        self._copies += 1
        path = self._folder / str(self._copies)
        with path.open("wb") as copy:
            while block := stream.read(_BLOCK_BYTES):
                self._check(0, copy.tell() + len(block))
                copy.write(block)
                report()
        return path

    def _check(self, more_files: int, more_bytes: int) -> None:
        if len(self.sources) + more_files > params.MAX_FILES:
            raise InputError(
                f"There are more than the limit of {params.MAX_FILES:,} files. Join some of them."
            )
        if self._bytes + more_bytes > self._max_bytes:
            megabytes = self._max_bytes / 1024**2
            limit = f"{megabytes:g} MB" if megabytes < 1024 else f"{megabytes / 1024:g} GB"
            raise InputError(f"The upload unpacks to more than the limit of {limit}. Send a part.")
