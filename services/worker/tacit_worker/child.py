"""A process of a pool. It reads a `Brief` from standard input, and exits when that closes.

Each of its sockets brings one job's id at a time. It answers with a line for each job that this
job queues, and with an empty one at the end.
"""

import gc
import json
import logging
import os
import select
import sys
import threading
import time

from tacit_store import logs, upkeep
from tacit_store.delivery import Delivery, Ticket
from tacit_store.store import Store
from tacit_worker.process import Brief
from tacit_worker.registry import HANDLERS
from tacit_worker.runner import run_job

logger = logging.getLogger(__name__)

_TIDY_SECONDS = 60
_MAX_ID_BYTES = 256


class _Parent(Delivery, threading.local):
    socket: int
    """The one that brought this thread's job."""

    def send(self, ticket: Ticket) -> None:
        os.write(self.socket, f"{json.dumps(ticket)}\n".encode())


def main() -> None:
    brief = Brief.model_validate_json(sys.stdin.readline())
    os.nice(brief.niceness)
    logs.configure(logging.INFO if brief.settings.broker_url else logging.WARNING)
    # A thread that died alone would leave the parent waiting for its answer.
    threading.excepthook = _die
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    store = Store(brief.settings, parent := _Parent(), durable=False)
    threading.Thread(target=_tidy, args=[store], daemon=True).start()

    def run_next(socket: int) -> None:
        parent.socket = socket
        if not (job_id := os.read(socket, _MAX_ID_BYTES).decode()):
            os._exit(0)
        run_job(store, job_id, brief.worker)
        os.write(socket, b"\n")

    def serve(socket: int) -> None:
        while True:
            run_next(socket)

    first, *others = brief.sockets
    for handler in {HANDLERS[kind].module: HANDLERS[kind] for kind in brief.warm}.values():
        # A job goes first, unless it would keep the other sockets waiting.
        while not others and select.select([first], [], [], 0)[0]:
            run_next(first)
        # Libraries live to the end. Scanning them for garbage would slow their load, and jobs.
        gc.disable()
        handler.warm_up(brief.settings.device, brief.settings.triton)
        gc.freeze()
        gc.enable()
    os.close(brief.warming)
    for socket in others:
        threading.Thread(target=serve, args=[socket], daemon=True).start()
    serve(first)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _die(death: threading.ExceptHookArgs) -> None:
    logger.critical("A thread died", exc_info=death.exc_value)
    os._exit(1)


def _tidy(store: Store) -> None:
    while True:
        time.sleep(_TIDY_SECONDS)
        try:
            if upkeep.tidy_host(store):
                from tacit_engine.words.shelf import shelf_of  # Slow to import.

                shelf_of.cache_clear()
        except Exception:
            logger.exception("Deleted blobs could not be let go of, and will be later")


if __name__ == "__main__":
    main()
