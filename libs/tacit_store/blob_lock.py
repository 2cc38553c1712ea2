"""A lock on all blobs. Those who write or copy them share it, and deleting one needs it alone.

Neither side of it outlives a process that is killed.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine, func, select

_ADVISORY_ID = 0x7AC17B


class FolderLock:
    """For the processes of one host."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lock"

    @contextmanager
    def shared(self) -> Iterator[None]:
        with self._path.open("a+") as file:
            fcntl.flock(file, fcntl.LOCK_SH)
            yield

    @contextmanager
    def alone(self) -> Iterator[bool]:
        """Whether it was free. Waiting for it would hold up every writer behind a backup."""
        with self._path.open("a+") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                free = False
            else:
                free = True
            yield free


class PostgresLock:
    """For all hosts. It is held outside any transaction, which the server might time out."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine.execution_options(isolation_level="AUTOCOMMIT")

    @contextmanager
    def shared(self) -> Iterator[None]:
        with self._engine.connect() as connection:
            connection.execute(select(func.pg_advisory_lock_shared(_ADVISORY_ID)))
            try:
                yield
            finally:
                connection.execute(select(func.pg_advisory_unlock_shared(_ADVISORY_ID)))

    @contextmanager
    def alone(self) -> Iterator[bool]:
        with self._engine.connect() as connection:
            free = bool(connection.scalar(select(func.pg_try_advisory_lock(_ADVISORY_ID))))
            try:
                yield free
            finally:
                if free:
                    connection.execute(select(func.pg_advisory_unlock(_ADVISORY_ID)))
