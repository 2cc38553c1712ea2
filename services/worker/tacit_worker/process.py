"""A pool's handle on one of its child processes."""

import json
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel

from tacit_store.delivery import Ticket
from tacit_store.settings import Settings

_THREAD_POOLS = ("OMP", "OPENBLAS", "MKL", "NUMBA")


class Brief(BaseModel):
    """What a child is told. It holds passwords, and so is no part of the command line."""

    settings: Settings
    """Its `cores` are those of one job."""
    worker: str
    niceness: int
    warm: tuple[str, ...] = ()
    """The kinds of job to get ready for while it has none."""
    warming: int = -1
    """A socket for it to close once it is ready."""
    sockets: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Child:
    process: subprocess.Popen[bytes]
    sockets: tuple[socket.socket, ...]
    warming: socket.socket

    def end(self) -> None:
        with self.process:
            self.process.kill()
        for each in (*self.sockets, self.warming):
            each.close()


class Process:
    """It starts when it is first needed, and again when it is needed after it has died."""

    def __init__(self, lane: str, brief: Brief, slots: int = 1) -> None:
        self.slots = slots
        """How many jobs it runs at once, each in a thread."""
        self.warm: Collection[str] = ()
        """The kinds of job to get ready for, if the next `start` spawns it."""
        self._lane = lane
        self._brief = brief
        self._child: _Child | None = None
        self._closed = False
        self._lock = threading.Lock()

    def start(self) -> _Child | None:
        """The running child, or None after `close`."""
        with self._lock:
            # A replacement is not warmed up: were that what kills it, no attempt would be counted.
            warm, self.warm = self.warm, ()
            if not self._closed and (not self._child or self._child.process.poll() is not None):
                self._end(self._child)
                self._child = self._spawn(warm)
            return self._child

    def get_ready(self) -> None:
        """Start, and wait until it has warmed up or died."""
        with suppress(OSError):
            if child := self.start():
                child.warming.recv(1)

    def run(self, slot: int, job_id: str, send: Callable[[Ticket], None]) -> bool:
        """Whether the child lived to the end of the job. The jobs that it queues are sent on."""
        child = None
        with suppress(OSError):
            if child := self.start():
                child.sockets[slot].sendall(job_id.encode())
                with child.sockets[slot].makefile("rb") as replies:
                    while (line := replies.readline()).strip():
                        send(Ticket(*json.loads(line)))
                if line:
                    return True
        with self._lock:
            self._end(child)
        return False

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._end(self._child)

    def _spawn(self, warm: Collection[str]) -> _Child:
        ours, theirs = zip(*(socket.socketpair() for _ in range(1 + self.slots)), strict=True)
        numbers = tuple(each.fileno() for each in theirs)
        threads = {f"{pool}_NUM_THREADS": str(self._brief.settings.cores) for pool in _THREAD_POOLS}
        process = subprocess.Popen(
            # -P keeps files in the user's directory from shadowing libraries. The lane is for ps.
            [sys.executable, "-P", "-m", "tacit_worker.child", self._lane],
            stdin=subprocess.PIPE,
            # The parent's own output may be a pipe that a program reads.
            stdout=sys.__stderr__,
            bufsize=0,
            pass_fds=numbers,
            env=os.environ | threads,
            # Ctrl-C is for the parent, which then ends its children. A session of their own
            # would do that too, but Linux may then ignore their niceness.
            process_group=0,
        )
        for each in theirs:
            each.close()
        assert process.stdin
        own = {"warm": tuple(warm), "warming": numbers[0], "sockets": numbers[1:]}
        brief = self._brief.model_copy(update=own)
        process.stdin.write(f"{brief.model_dump_json()}\n".encode())
        return _Child(process, warming=ours[0], sockets=ours[1:])

    def _end(self, child: _Child | None) -> None:
        if child and child is self._child:
            child.end()
            self._child = None
