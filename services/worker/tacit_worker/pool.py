"""A worker: long-lived child processes in lanes, each fed job ids over a socket."""

import logging
import secrets
import socket
import threading
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import delete
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from tacit_store import queue, workers
from tacit_store.delivery import Delivery, Ticket
from tacit_store.settings import Settings
from tacit_store.store import Store
from tacit_store.tables.jobs import Job, Worker
from tacit_worker.backlog import Backlog
from tacit_worker.handler import PER_CORE
from tacit_worker.process import Brief, Process
from tacit_worker.registry import HANDLERS

logger = logging.getLogger(__name__)

QUEUES = ("interactive", "batch")
_PREPARED_PROCESSES = 2
_CORES_PER_COPY = 4
_NICENESS = {"interactive": 0, "batch": 10}


@dataclass(frozen=True)
class _Lane:
    queue: str
    kinds: list[str]
    backlog: Backlog
    processes: list[Process]


class Pool(Delivery):
    """A lane for batch work, one for each module of interactive handlers, and those that
    handlers name.

    A lasso is then explained while a picture is being computed, a sweep holds up nothing else,
    and each process imports and caches only what its own jobs use. In embedded mode the pool is
    the delivery too. In a lab it has `delivery` send the jobs that its own jobs queue.
    """

    def __init__(
        self, settings: Settings, queues: Collection[str] = QUEUES, delivery: Delivery | None = None
    ) -> None:
        self._delivery = delivery or self
        self.store = Store(settings, self._delivery)
        self._worker = Worker(
            name=f"{socket.gethostname()}-{secrets.token_hex(3)}",
            host=socket.gethostname(),
            queues=list(queues),
            device=settings.device,
            slots=settings.cores if "batch" in queues else 0,
        )
        self._listeners: list[Callable[[], None]] = []
        self._closed = threading.Event()
        self._attendant = threading.Thread(target=self._attend, daemon=True)
        kinds = defaultdict(list)
        for kind, handler in HANDLERS.items():
            if handler.params.queue in queues:
                usual = "batch" if handler.params.queue == "batch" else handler.module
                kinds[handler.lane or usual].append(kind)
        self._lanes = [self._lane(name, each) for name, each in kinds.items()]
        self._lane_of = {kind: lane for lane in self._lanes for kind in lane.kinds}

    def warm_up(self, kinds: Collection[str] | None = None) -> list[Future[None]]:
        """Get ready for these kinds of job, or the usual ones. Others load with their first job.

        Processes take turns, in the registry's order, and leave a core for the first requests.
        """
        if kinds is None:
            kinds = [kind for kind, handler in HANDLERS.items() if handler.lane is None]
        turns = {name: ThreadPoolExecutor(max(1, self.store.settings.cores - 1)) for name in QUEUES}
        warming = []
        for lane in self._lanes:
            if wanted := [kind for kind in lane.kinds if kind in kinds]:
                for process in lane.processes:
                    process.warm = wanted
                    # Batch processes are niced, and so hold up no interactive one.
                    warming.append(turns[lane.queue].submit(process.get_ready))
        return warming

    def open(self) -> None:
        """Join the deployment, whose database must have been migrated."""
        self.report_in()
        self._attendant.start()
        logger.info("Worker %s takes %s jobs", self._worker.name, " and ".join(self._worker.queues))

    def report_in(self) -> None:
        """Say that this worker is alive, and pick up the jobs whose ids never came."""
        try:
            with self.store.transaction() as db:
                workers.report_in(db, self._worker)
                waiting = queue.waiting(db)
            for ticket in waiting:
                self.send(ticket)
        except (SQLAlchemyError, OSError) as error:
            logger.warning("The worker could not report in: %s", error)

    def send(self, ticket: Ticket) -> None:
        if ticket.kind not in self._lane_of:
            return
        self._lane_of[ticket.kind].backlog.put(ticket.user_id, ticket.job_id)
        for params in HANDLERS[ticket.kind].leads_to:
            if lane := self._lane_of.get(params.kind):
                for process in lane.processes[-_PREPARED_PROCESSES:]:
                    process.warm = lane.kinds
                    process.start()

    def on_finish(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        """End the processes, and hand their jobs back."""
        self._closed.set()
        # Last first, or each ending would start the process whose turn to warm up is next.
        for lane in reversed(self._lanes):
            lane.backlog.close()
            for process in reversed(lane.processes):
                process.close()
        if self._attendant.ident:
            self._attendant.join()
            # If the database is away, the leases will end instead.
            with suppress(OperationalError), self.store.transaction() as db:
                queue.release(db, Job.worker == self._worker.name)
                db.execute(delete(Worker).filter_by(name=self._worker.name))
        self.store.engine.dispose()

    def _lane(self, name: str, kinds: list[str]) -> _Lane:
        settings, handler = self.store.settings, HANDLERS[kinds[0]]
        if name == PER_CORE:
            jobs = settings.cores
        elif settings.broker_url and handler.lane is None:
            # Several people ask at once in a lab.
            jobs = max(1, settings.cores // _CORES_PER_COPY)
        else:
            jobs = 1
        brief = Brief(
            settings=settings.model_copy(update={"cores": settings.cores // jobs}),
            worker=self._worker.name,
            niceness=_NICENESS[handler.params.queue],
        )
        if name == PER_CORE and settings.triton:
            # Processes would take turns on a GPU. The streams of one process run side by side.
            processes = [Process(name, brief, slots=jobs)]
        else:
            processes = [Process(name, brief) for _ in range(jobs)]
        backlog = Backlog()
        for process in processes:
            for slot in range(process.slots):
                threading.Thread(
                    target=self._feed, args=[backlog, process, slot], daemon=True
                ).start()
        return _Lane(handler.params.queue, kinds, backlog, processes)

    def _feed(self, backlog: Backlog, process: Process, slot: int) -> None:
        while job_id := backlog.get():
            if not process.run(slot, job_id, self._delivery.send) and not self._closed.is_set():
                logger.warning("The process that had job %s died", job_id)
                self._recover(job_id)
            for listener in self._listeners:
                listener()

    def _recover(self, job_id: str) -> None:
        lost = (Job.id == job_id) & (Job.worker == self._worker.name)
        try:
            with self.store.transaction() as db:
                queue.recover(db, self.store.settings.max_attempts, lost)
        except SQLAlchemyError as error:
            logger.warning("Job %s has to wait for its lease to end: %s", job_id, error)

    def _attend(self) -> None:
        while not self._closed.wait(self.store.settings.heartbeat_seconds):
            self.report_in()
