import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tacit.errors import TacitError


@contextmanager
def written_whole(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Write a file so that breaking off leaves an earlier one of that name as it was."""
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:  # A pipe or a terminal cannot be replaced.
            yield stream
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise TacitError(f"There is no folder {path.parent} to write {path.name} in.")
    if path.exists():
        mode &= path.stat().st_mode
    draft = path.with_name(f".tacit-{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
