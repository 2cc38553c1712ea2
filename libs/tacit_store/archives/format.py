"""An archive is a zip of `manifest.json`, `tables/NAME.jsonl` and `blobs/KEY`."""

import io
import shutil
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO, Annotated, Literal, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, StringConstraints

from tacit_store.blobs import KEY, key_of

FORMAT = 1

Kind: TypeAlias = Literal["project", "backup"]
Key: TypeAlias = Annotated[str, StringConstraints(pattern=f"^{KEY.pattern}$")]

_MANIFEST = "manifest.json"
_MAX_MANIFEST_BYTES = 2**26
_CHUNK_BYTES = 2**20
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)


class ArchiveError(Exception):
    """An archive cannot be made or read. The message is for the user."""


def damaged(cause: str) -> ArchiveError:
    return ArchiveError(
        f"The archive is damaged: {cause}. Nothing was changed. Copy or make it again."
    )


def too_new() -> ArchiveError:
    return ArchiveError("A newer Tacit made this archive. Upgrade this one, and try again.")


class _Versioned(BaseModel):
    format: int


class Manifest(_Versioned):
    kind: Kind
    tacit: str
    revision: str
    """The database migration whose tables the rows fit."""
    tables: dict[str, Key]
    blobs: list[Key]


def packed(
    kind: Kind, revision: str, tables: Mapping[str, Path], blobs: Iterable[tuple[str, Path]]
) -> Iterator[bytes]:
    """An archive's bytes, as they are made."""
    sink, keys = _Sink(), []
    with ZipFile(sink, "w") as archive:
        for name, path in tables.items():
            yield from _add(archive, sink, _table_member(name), path, ZIP_DEFLATED)
        for key, path in blobs:
            keys.append(key)
            # Vectors hardly shrink, and deflating them is slower than any network.
            yield from _add(archive, sink, _blob_member(key), path, ZIP_STORED)
        manifest = Manifest(
            format=FORMAT,
            kind=kind,
            tacit=version("tacit-workbench"),
            revision=revision,
            tables={name: key_of(path) for name, path in tables.items()},
            blobs=keys,
        )
        archive.writestr(_MANIFEST, manifest.model_dump_json(indent=2))
    yield sink.drain()


def _add(archive: ZipFile, sink: "_Sink", name: str, path: Path, method: int) -> Iterator[bytes]:
    member = ZipInfo.from_file(path, name, strict_timestamps=False)
    member.compress_type = method
    with path.open("rb") as source, archive.open(member, "w") as target:
        while chunk := source.read(_CHUNK_BYTES):
            target.write(chunk)
            yield sink.drain()


class _Sink(io.RawIOBase):
    """A file that cannot seek, so `ZipFile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, chunk: bytes) -> int:  # type: ignore[override]
        self._chunks.append(chunk)
        return len(chunk)

    def drain(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


class Archive:
    """Members are read by the names that the manifest implies, and never used as paths."""

    def __init__(self, file: IO[bytes], kind: Kind) -> None:
        try:
            self._zip = ZipFile(file)
            with self._zip.open(_MANIFEST) as member:
                content = member.read(_MAX_MANIFEST_BYTES)
            if _Versioned.model_validate_json(content).format > FORMAT:
                raise too_new()
            self.manifest = Manifest.model_validate_json(content)
        except (*_UNREADABLE, OSError):
            raise ArchiveError(
                "This is not a Tacit archive, or it is cut short or damaged. Nothing was changed."
            ) from None
        if self.manifest.kind != kind:
            command = "restore" if kind == "project" else "import"
            raise ArchiveError(f"This is a {self.manifest.kind}. Open it with `tacit {command}`.")
        self.table_bytes = self._size(map(_table_member, self.manifest.tables))
        self.blob_bytes = self._size(map(_blob_member, self.manifest.blobs))
        """No member unpacks to more than it declares."""

    def unpack_table(self, name: str, target: Path) -> None:
        self._unpack(_table_member(name), self.manifest.tables[name], target)

    def unpack_blob(self, key: str, target: Path) -> None:
        self._unpack(_blob_member(key), key, target)

    def _size(self, names: Iterable[str]) -> int:
        with _reading("a part of it"):
            members = [self._zip.getinfo(name) for name in names]
        # The other methods unpack a chunk whole, however large it becomes.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
            raise damaged("it was packed again with an unusual compression")
        if any(each.header_offset < 0 for each in members):
            raise damaged("its beginning is missing")
        return sum(each.file_size for each in members)

    def _unpack(self, name: str, key: str, target: Path) -> None:
        with target.open("wb") as copy, _reading(name), self._zip.open(name) as member:
            shutil.copyfileobj(member, copy, _CHUNK_BYTES)
        if key_of(target) != key:
            raise damaged(f"{name} does not have its checksum")


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE:
        raise damaged(f"{what} is missing or cannot be read") from None


def _table_member(name: str) -> str:
    return f"tables/{name}.jsonl"


def _blob_member(key: str) -> str:
    return f"blobs/{key}"
