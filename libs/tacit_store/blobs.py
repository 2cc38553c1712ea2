"""Immutable files, named by the SHA-256 and the size of their content."""

import hashlib
import os
import re
import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import obstore.store
import pyarrow as pa
from cachetools.func import ttl_cache
from sqlalchemy import Engine

from tacit_store.blob_lock import FolderLock, PostgresLock

KEY = re.compile(r"[0-9a-f]{64}-\d+")
SIGNATURES = "used-by"
_DRAFT = re.compile(r"draft-[0-9a-f]{16}")


def key_of(path: Path) -> str:
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}-{file.tell()}"


def size_of(key: str) -> int:
    """A blob's bytes. Its key has them, so quotas are counted without asking the storage."""
    return int(key.rpartition("-")[2])


class Blobs:
    """Blobs in a directory, or in an object store with a directory of copies in front of it."""

    def __init__(self, url: str, cache: Path, engine: Engine | None = None) -> None:
        parts = urlsplit(url)
        is_local = parts.scheme == "file"
        self._folder = Path(url2pathname(parts.path)) if is_local else cache.expanduser()
        self._local = obstore.store.LocalStore(self._folder, mkdir=True)
        self._remote = None if is_local else obstore.store.from_url(url)
        self.are_remote = not is_local
        self._lock: FolderLock | PostgresLock = FolderLock(self._folder)
        if engine and engine.dialect.name == "postgresql":
            self._lock = PostgresLock(engine)
        self._mapped: set[Path] = set()

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A place to write a file before `put`. It is removed if it is never put."""
        path = self._folder / f"draft-{secrets.token_hex(8)}"
        try:
            yield path
        finally:
            path.unlink(missing_ok=True)

    def put(self, draft: Path, checked_key: str | None = None) -> str:
        """Make a finished draft a blob, and return its key."""
        key = checked_key or key_of(draft)
        _sync(draft)
        # Replacing an equal blob renews its grace period, which starts now.
        draft.touch()
        with self.held():
            if self._remote:
                self._remote.put(key, draft)
            draft.replace(self._folder / key)
        _sync(self._folder)
        return key

    def held(self) -> AbstractContextManager[None]:
        """No blob is deleted during this block. Enter it before reading the rows that name them."""
        return self._lock.shared()

    def path(self, key: str) -> Path:
        """A local file with the blob's content, which must not be changed."""
        path = self._folder / key
        if self._remote and not path.exists():
            with self.draft() as draft:
                with draft.open("wb") as file:
                    file.writelines(self._remote.get(key))
                draft.replace(path)
        return path

    def put_table(self, table: pa.Table) -> str:
        with self.draft() as draft:
            with pa.ipc.new_file(draft, table.schema) as writer:
                writer.write_table(table.unify_dictionaries())
            return self.put(draft)

    def table(self, key: str) -> pa.Table:
        """A stored table, memory-mapped, so that all processes share one copy."""
        self._mapped.add(path := self.path(key))
        return _mapped_table(path)

    def check(self) -> None:
        """Raise an error unless the storage answers."""
        self._folder.stat()
        if self._remote:
            self._remote.list_with_delimiter("probe")

    def sign(self, name: str) -> set[str]:
        """Record that a deployment keeps its blobs here, and give the names of all that have."""
        store = self._remote or self._local
        listed = (entry["path"] for page in store.list(SIGNATURES) for entry in page)
        names = {path.removeprefix(f"{SIGNATURES}/") for path in listed}
        if name not in names:  # A full disk must not stop what would free it.
            store.put(f"{SIGNATURES}/{name}", b"")
        return names | {name}

    def keep_only(self, keys: Collection[str], grace_seconds: float) -> None:
        """Delete the other blobs, and abandoned drafts, once they are old enough."""
        self._delete(self._remote or self._local, keys, grace_seconds)

    def keep_copies_of(self, keys: Collection[str], grace_seconds: float) -> None:
        """The same for this host's copies of an object store's blobs."""
        self._delete(self._local, keys, grace_seconds)

    def unmap_deleted(self) -> bool:
        """Whether any were mapped. A deleted file takes disk space for as long as it is."""
        if all(path.exists() for path in list(self._mapped)):
            return False
        self._mapped.clear()
        _mapped_table.cache_clear()
        return True

    def _delete(
        self, store: "obstore.store.ObjectStore", keys: Collection[str], grace_seconds: float
    ) -> None:
        cutoff = time.time() - grace_seconds
        listed = (entry for page in store.list() for entry in page)
        old = {entry["path"] for entry in listed if entry["last_modified"].timestamp() < cutoff}
        # The folder or bucket may hold files that are not Tacit's.
        for name in old.difference(keys):
            if KEY.fullmatch(name) or _DRAFT.fullmatch(name):
                # An equal blob may have been put since the listing, but not under the lock.
                with self._lock.alone() as free, suppress(FileNotFoundError):
                    if free and store.head(name)["last_modified"].timestamp() < cutoff:
                        store.delete(name)


def _sync(path: Path) -> None:
    """Make a file, or a folder's new name, survive a power cut as the row that names it will."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@ttl_cache(maxsize=2048, ttl=600)
def _mapped_table(path: Path) -> pa.Table:
    # The mapping outlives the file's descriptor, so hundreds of models can stay mapped.
    with pa.memory_map(str(path)) as file:
        return pa.ipc.open_file(file).read_all()
