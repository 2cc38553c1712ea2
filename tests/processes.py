"""Watch and hold the processes that tests start."""

import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import psutil


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return found


def is_gone(process):
    """An orphan stays a zombie where no init process collects it."""
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def server_on(home):
    """The embedded server that this process started on a home."""
    living = (child for child in psutil.Process().children() if not is_gone(child))
    [server] = (child for child in living if str(home) in child.cmdline())
    return server


@contextmanager
def workers_paused(home):
    """Jobs that are submitted meanwhile stay unfinished."""
    workers = server_on(home).children()
    with closing(sqlite3.connect(home / "tacit.db", timeout=60)) as db:
        # No worker may stop while it holds the database's lock.
        db.execute("BEGIN IMMEDIATE")
        for worker in workers:
            worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            worker.resume()
