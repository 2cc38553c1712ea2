"""Read many rows' states at once, for all the requests and WebSockets that wait on them.

The database is all that API processes and workers share, so this works across any number of them.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import suppress
from typing import Generic, TypeVar

from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from tacit_store.store import Store

logger = logging.getLogger(__name__)

State = TypeVar("State")

_OUTAGE_SECONDS = 1


class Poller(Generic[State]):
    def __init__(
        self,
        store: Store,
        read: Callable[[Session, list[str]], Mapping[str, State]],
        seconds: float,
    ) -> None:
        self._store = store
        self._read = read
        self._seconds = seconds
        self._inboxes: dict[str, set[asyncio.Queue[State | None]]] = defaultdict(set)
        self._nudged = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def nudge(self) -> None:
        """Poll now. Any thread may call this, even once the server has stopped."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._nudged.set)

    async def states(self, id: str) -> AsyncGenerator[State]:
        """A row's state at each poll from now on, until it is deleted."""
        inbox: asyncio.Queue[State | None] = asyncio.Queue()
        self._inboxes[id].add(inbox)
        self._nudged.set()
        try:
            while (state := await inbox.get()) is not None:
                yield state
        finally:
            self._inboxes[id].remove(inbox)
            if not self._inboxes[id]:
                del self._inboxes[id]

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds if self._inboxes else None):
                    await self._nudged.wait()
            self._nudged.clear()
            try:
                await self._poll()
            except Exception as error:
                away = isinstance(error, SQLAlchemyError)
                logger.warning("Changes cannot be read just now: %s", error, exc_info=not away)
                await asyncio.sleep(_OUTAGE_SECONDS)

    async def _poll(self) -> None:
        # One who joins during the read may know a later state already.
        waiting = {id: list(inboxes) for id, inboxes in self._inboxes.items()}
        if not waiting:
            return
        states = await asyncio.to_thread(self._read_all, list(waiting))
        for id, inboxes in waiting.items():
            for inbox in inboxes:
                # A slow reader needs only the latest.
                if not inbox.empty():
                    inbox.get_nowait()
                inbox.put_nowait(states.get(id))

    def _read_all(self, ids: list[str]) -> Mapping[str, State]:
        with self._store.transaction() as db:
            return self._read(db, ids)
