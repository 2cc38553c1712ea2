"""How a job's id reaches a worker. An id may be lost or repeated: the jobs table is the truth."""

import logging
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from celery import Celery
    from kombu import Queue

logger = logging.getLogger(__name__)

OFFER = "tacit.offer"
_FINISHED = "finished"
_REDIS_SECONDS = 5


class Ticket(NamedTuple):
    """A job's id, and what a worker needs to put it in line."""

    job_id: str
    queue: str
    kind: str
    user_id: str


class Delivery:
    def send(self, ticket: Ticket) -> None:
        """This neither waits nor fails."""
        raise NotImplementedError

    def on_finish(self, listener: Callable[[], None]) -> None:
        """Call `listener` when a job may have ended, which spares it the wait for its next poll."""


class CeleryDelivery(Delivery):
    """Offers each job to every worker of its queue. The first with a free process claims it."""

    def __init__(self, broker_url: str) -> None:
        self.app = _celery_app(broker_url)
        # A thread does the sending, so that nobody waits for a Redis that hangs.
        self._outbox: SimpleQueue[tuple[str, tuple[str, ...]]] = SimpleQueue()
        threading.Thread(target=self._publish, daemon=True).start()

    def send(self, ticket: Ticket) -> None:
        self._outbox.put((ticket.queue, ticket))

    def announce_finish(self) -> None:
        self._outbox.put((_FINISHED, ()))

    def on_finish(self, listener: Callable[[], None]) -> None:
        threading.Thread(target=self._listen, args=[listener], daemon=True).start()

    def _publish(self) -> None:
        while True:
            name, arguments = self._outbox.get()
            queue = broadcast(name)
            try:
                self.app.send_task(OFFER, arguments, queue=queue, declare=[queue.exchange])
            except Exception as error:
                logger.warning("Redis is away, so workers must find jobs themselves: %s", error)
                # They will have done so before the backlog of an outage could be sent.
                while not self._outbox.empty():
                    self._outbox.get()

    def _listen(self, listener: Callable[[], None]) -> None:
        while True:
            try:
                with (
                    self.app.connection_for_read() as redis,
                    redis.Consumer(
                        broadcast(_FINISHED), on_message=lambda _: listener(), no_ack=True
                    ),
                ):
                    while True:
                        redis.drain_events()
            except Exception as error:
                logger.warning("Redis is away, so finished jobs are seen later: %s", error)
                time.sleep(_REDIS_SECONDS)


def broadcast(name: str) -> "Queue":
    from kombu.common import Broadcast

    return Broadcast(name)


def _celery_app(broker_url: str) -> "Celery":
    from celery import Celery  # Embedded mode never pays for this import.

    app = Celery("tacit", broker=broker_url, set_as_current=False)
    app.conf.update(
        task_ignore_result=True,
        worker_enable_remote_control=False,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_timeout": _REDIS_SECONDS, "socket_keepalive": True},
    )
    return app
