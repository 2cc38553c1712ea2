"""Embedded mode's delivery: a few long-lived child processes, each fed job ids over a pipe."""

import json
import os
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from queue import SimpleQueue

from tacit_engine.words.jobs import AdvanceParams, ReadCorpusParams, TrialParams
from tacit_store import queue
from tacit_store.delivery import Delivery, Ticket
from tacit_store.settings import Settings
from tacit_store.store import Store
from tacit_store.tables.jobs import Job
from tacit_worker.handler import PER_CORE
from tacit_worker.registry import HANDLERS

_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}
_READIED_CORES = 2


class LocalPool(Delivery):
    """One process for batch work, one for each module of interactive handlers, and the lanes
    that handlers name.

    A lasso is then explained while a picture is being computed, a sweep holds up nothing else,
    and each process imports and caches only what its own jobs use.
    """

    def __init__(self, settings: Settings) -> None:
        self.store = Store(settings, self)
        self._listeners: list[Callable[[], None]] = []
        kinds = defaultdict(list)
        for kind, handler in HANDLERS.items():
            usual = "batch" if handler.params.queue == "batch" else handler.module
            kinds[handler.lane or usual].append(kind)
        self._lanes: list[_Lane] = []
        for name, each in kinds.items():
            job_ids: SimpleQueue[str] = SimpleQueue()
            count = settings.sweep_slots if name == PER_CORE else 1
            self._lanes += [_Lane(self.store, each, job_ids, self._finished) for _ in range(count)]

    def warm_up(self, kinds: Collection[str] | None = None) -> None:
        """Get ready for these kinds of job, or the usual ones. Others load with their first job."""
        if kinds is None:
            kinds = [kind for kind, handler in HANDLERS.items() if handler.lane is None]
        for lane in self._lanes:
            if wanted := [kind for kind in lane.kinds if kind in kinds]:
                lane.start(warm=wanted)

    def send(self, ticket: Ticket) -> None:
        self._lanes_for(ticket.kind)[0].job_ids.put(ticket.job_id)
        if ticket.kind == ReadCorpusParams.kind:
            # Trials come next, and their libraries can load while the corpus is read.
            for kind in (AdvanceParams.kind, TrialParams.kind):
                for lane in self._lanes_for(kind)[:_READIED_CORES]:
                    lane.start(warm=lane.kinds)

    def on_finish(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()

    def _lanes_for(self, kind: str) -> list["_Lane"]:
        return [lane for lane in self._lanes if kind in lane.kinds]

    def _finished(self) -> None:
        for listener in self._listeners:
            listener()


class _Lane:
    """A child process, and the thread that hands it one job at a time."""

    def __init__(
        self,
        store: Store,
        kinds: list[str],
        job_ids: SimpleQueue[str],
        finished: Callable[[], None],
    ) -> None:
        self.kinds = kinds
        self.handler = HANDLERS[kinds[0]]
        self.job_ids = job_ids
        self._store = store
        self._finished = finished
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()
        threading.Thread(target=self._feed, daemon=True).start()

    def start(self, warm: Collection[str]) -> subprocess.Popen[bytes] | None:
        """The running child, or None once the lane is closed."""
        with self._lock:
            if self._child is None and not self._closed:
                settings = self._store.settings.model_dump_json()
                arguments = [settings, self.handler.params.queue, *warm]
                self._child = subprocess.Popen(
                    # -P keeps files in the user's directory from shadowing libraries.
                    [sys.executable, "-P", "-m", "tacit_worker.child", *arguments],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    bufsize=0,
                    env=os.environ | _ONE_THREAD if self.handler.lane == PER_CORE else None,
                    # Ctrl-C is for the parent, which then ends its children.
                    start_new_session=True,
                )
            return self._child

    def close(self) -> None:
        self._closed = True
        self._stop()
        self.job_ids.put("")

    def _stop(self) -> None:
        with self._lock:
            if self._child:
                with self._child:
                    self._child.kill()
                self._child = None

    def _feed(self) -> None:
        # A replacement is not warmed up: were that what kills it, no attempt would be counted.
        while (job_id := self.job_ids.get()) and (child := self.start(warm=())):
            if not self._run_in(child, job_id) and not self._closed:
                self._stop()
                with self._store.transaction() as db:
                    queue.recover(db, self._store.settings.max_attempts, Job.id == job_id)
            self._finished()

    def _run_in(self, child: subprocess.Popen[bytes], job_id: str) -> bool:
        """Whether the child lived to the end of the job. The jobs that it queues are sent on."""
        assert child.stdin and child.stdout and self._store.delivery  # noqa: PT018
        with suppress(OSError, ValueError):
            child.stdin.write(f"{job_id}\n".encode())
            while (line := child.stdout.readline()).strip():
                self._store.delivery.send(Ticket(*json.loads(line)))
            return bool(line)
        return False
