"""A pool's handle on one of its child processes."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Collection
from contextlib import suppress

from tacit_store.delivery import Ticket
from tacit_store.settings import Settings

_THREAD_POOLS = ("OMP", "OPENBLAS", "MKL", "NUMBA")


class Process:
    """It starts when it is first needed, and again when it is needed after it has died."""

    def __init__(self, lane: str, queue: str, worker: str, settings: Settings) -> None:
        self._arguments = (lane, queue, worker)
        self._settings = settings
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def start(self, warm: Collection[str] = ()) -> subprocess.Popen[bytes] | None:
        """The running child, or None after `close`."""
        with self._lock:
            if self._child and self._child.poll() is not None:
                self._stop()
            if self._child is None and not self._closed:
                self._child = self._spawn(warm)
            return self._child

    def run(self, job_id: str, send: Callable[[Ticket], None]) -> bool:
        """Whether the child lived to the end of the job. The jobs that it queues are sent on."""
        with suppress(OSError, ValueError):
            # A replacement is not warmed up: were that what kills it, no attempt would be counted.
            if child := self.start():
                assert child.stdin and child.stdout  # noqa: PT018
                child.stdin.write(f"{job_id}\n".encode())
                while (line := child.stdout.readline()).strip():
                    send(Ticket(*json.loads(line)))
                if line:
                    return True
        with self._lock:
            self._stop()
        return False

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _spawn(self, warm: Collection[str]) -> subprocess.Popen[bytes]:
        threads = {f"{pool}_NUM_THREADS": str(self._settings.cores) for pool in _THREAD_POOLS}
        child = subprocess.Popen(
            # -P keeps files in the user's directory from shadowing libraries.
            [sys.executable, "-P", "-m", "tacit_worker.child", *self._arguments, *warm],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=os.environ | threads,
            # Ctrl-C is for the parent, which then ends its children. A session of their own
            # would do that too, but Linux may then ignore their niceness.
            process_group=0,
        )
        assert child.stdin
        # They hold passwords, and anyone can read a command line.
        child.stdin.write(f"{self._settings.model_dump_json()}\n".encode())
        return child

    def _stop(self) -> None:
        if self._child:
            with self._child:
                self._child.kill()
            self._child = None
