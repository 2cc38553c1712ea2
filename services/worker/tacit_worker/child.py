"""A process of a pool: `python -m tacit_worker.child LANE QUEUE WORKER [KIND...]`.

It reads its settings and then job ids from standard input. It writes a line for each job that it
queues, and an empty one after each job that it runs. While it has none, it warms up the handlers
of the given kinds.
"""

import gc
import json
import logging
import os
import sys
import threading
from queue import SimpleQueue

from tacit_store import logs
from tacit_store.delivery import Delivery, Ticket
from tacit_store.settings import Settings
from tacit_store.store import Store
from tacit_worker.registry import HANDLERS
from tacit_worker.runner import run_job

BATCH_NICENESS = 10


class _ToParent(Delivery):
    def __init__(self, replies: int) -> None:
        self._replies = replies

    def send(self, ticket: Ticket) -> None:
        os.write(self._replies, f"{json.dumps(ticket)}\n".encode())


def main(lane: str, queue: str, worker: str, *kinds: str) -> None:
    settings = Settings.model_validate_json(sys.stdin.readline())
    logs.configure(logging.INFO if settings.broker_url else logging.WARNING)
    # Whatever a library prints must not pass for a reply.
    replies = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if queue == "batch" and hasattr(os, "nice"):
        os.nice(BATCH_NICENESS)

    job_ids: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=[job_ids], daemon=True).start()
    # A job that a power cut undoes is run again, so its commits need not wait for the disk.
    store = Store(settings, _ToParent(replies), durable=False)
    cold = list({HANDLERS[kind].module: HANDLERS[kind] for kind in kinds}.values())
    while True:
        if cold and job_ids.empty():
            # Libraries live to the end. Scanning them for garbage would slow their load, and jobs.
            gc.disable()
            cold.pop(0).warm_up()
            gc.freeze()
            gc.enable()
        else:
            run_job(store, job_ids.get(), worker)
            os.write(replies, b"\n")


def _listen(job_ids: SimpleQueue[str]) -> None:
    for line in sys.stdin:
        job_ids.put(line.strip())
    # The pipe closes when the parent ends, however it ends.
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
