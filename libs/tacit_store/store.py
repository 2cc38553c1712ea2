"""One handle on everything that a deployment keeps."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session, sessionmaker

from tacit_store.blobs import Blobs
from tacit_store.database import connect
from tacit_store.delivery import Delivery, Ticket
from tacit_store.settings import Settings


class Store:
    def __init__(
        self, settings: Settings, delivery: Delivery | None = None, *, durable: bool = True
    ) -> None:
        self.settings = settings
        self.delivery = delivery
        self.engine = connect(settings.database_url, durable)
        self.autocommit = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        """For single statements, which then hold no lock even if this process freezes."""
        self.blobs = Blobs(settings.blob_url, settings.blob_cache, self.engine)
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Commit once at the end, and only then deliver the jobs that were queued."""
        outbox: list[Ticket] = []
        with self._sessions(info={"outbox": outbox}) as session, session.begin():
            yield session
        # Without a delivery, workers find the jobs when they next look.
        if self.delivery:
            for ticket in outbox:
                self.delivery.send(ticket)


def send_after_commit(session: Session, ticket: Ticket) -> None:
    session.info["outbox"].append(ticket)
