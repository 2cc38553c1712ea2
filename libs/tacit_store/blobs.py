"""Immutable files, named by the SHA-256 of their content."""

import hashlib
import os
import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import obstore.store
import pyarrow as pa
from cachetools.func import ttl_cache


class Blobs:
    """Blobs in a directory, or in an object store with a directory of copies in front of it."""

    def __init__(self, url: str, cache: Path) -> None:
        parts = urlsplit(url)
        is_local = parts.scheme == "file"
        self._folder = Path(url2pathname(parts.path)) if is_local else cache.expanduser()
        self._local = obstore.store.LocalStore(self._folder, mkdir=True)
        self._remote = None if is_local else obstore.store.from_url(url)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A place to write a file before `put`. It is removed if it is never put."""
        path = self._folder / f"draft-{secrets.token_hex(8)}"
        try:
            yield path
        finally:
            path.unlink(missing_ok=True)

    def put(self, draft: Path) -> str:
        """Make a finished draft a blob, and return its key."""
        with draft.open("rb+") as file:
            key = hashlib.file_digest(file, "sha256").hexdigest()
            os.fsync(file.fileno())
        if self._remote:
            self._remote.put(key, draft)
        # Replacing an equal blob renews its grace period.
        draft.replace(self._folder / key)
        return key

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
        return _mapped_table(self.path(key))

    def keep_only(self, keys: Collection[str], grace_seconds: float) -> None:
        """Delete the other blobs, and abandoned drafts, once they are old enough."""
        cutoff = time.time() - grace_seconds
        for store in filter(None, (self._remote, self._local)):
            listed = (entry for page in store.list() for entry in page)
            for name in [entry["path"] for entry in listed if entry["path"] not in keys]:
                # A draft may have become a blob since the listing.
                with suppress(FileNotFoundError):
                    if store.head(name)["last_modified"].timestamp() < cutoff:
                        store.delete(name)
        # A deleted file takes disk space for as long as it is mapped.
        _mapped_table.cache_clear()


@ttl_cache(maxsize=2048, ttl=600)
def _mapped_table(path: Path) -> pa.Table:
    # The mapping outlives the file's descriptor, so hundreds of models can stay mapped.
    with pa.memory_map(str(path)) as file:
        return pa.ipc.open_file(file).read_all()
