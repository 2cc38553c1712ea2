"""How a job's id reaches a worker. An id may be lost or repeated: the jobs table is the truth."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from celery import Celery

RUN_JOB = "tacit.run_job"


class Ticket(NamedTuple):
    job_id: str
    queue: str
    kind: str


class Delivery:
    def send(self, ticket: Ticket) -> None:
        raise NotImplementedError

    def on_finish(self, listener: Callable[[], None]) -> None:
        """Call `listener` when a job ends, if that can be known without asking the database."""


class CeleryDelivery(Delivery):
    def __init__(self, broker_url: str) -> None:
        self.app = celery_app(broker_url)

    def send(self, ticket: Ticket) -> None:
        self.app.send_task(RUN_JOB, args=[ticket.job_id], queue=ticket.queue, retry=False)


def celery_app(broker_url: str) -> "Celery":
    from celery import Celery  # Embedded mode never pays for this import.

    app = Celery("tacit", broker=broker_url, set_as_current=False)
    app.conf.update(
        # Leases bring lost jobs back, so Celery need not: late acks would only run them twice.
        task_acks_late=False,
        task_ignore_result=True,
        worker_prefetch_multiplier=1,
        worker_disable_prefetch=True,
        # A child that is forked after numba or CUDA has started hangs or dies.
        worker_pool_start_method="spawn",
        worker_proc_alive_timeout=120,
    )
    return app
