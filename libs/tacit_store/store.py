"""One handle on everything that a deployment keeps."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session, sessionmaker

from tacit_store.blobs import Blobs
from tacit_store.database import connect
from tacit_store.delivery import Delivery, Ticket
from tacit_store.settings import Settings

logger = logging.getLogger(__name__)


class Store:
    def __init__(
        self, settings: Settings, delivery: Delivery | None = None, *, durable: bool = True
    ) -> None:
        self.settings = settings
        self.delivery = delivery
        self.engine = connect(settings.database_url, durable)
        self.blobs = Blobs(settings.blob_url, settings.blob_cache)
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Commit once at the end, and only then deliver the jobs that were queued."""
        outbox: list[Ticket] = []
        with self._sessions(info={"outbox": outbox}) as session, session.begin():
            yield session
        for ticket in outbox:
            assert self.delivery, "this process was not set up to queue jobs"
            try:
                self.delivery.send(ticket)
            except Exception:
                logger.exception("Job %s was not delivered; it will be sent again", ticket.job_id)


def send_after_commit(session: Session, ticket: Ticket) -> None:
    session.info["outbox"].append(ticket)
