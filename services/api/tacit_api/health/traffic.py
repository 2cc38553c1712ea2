"""Count requests in the database, so that any API process can report on them all."""

from bisect import bisect_left
from collections import defaultdict, deque
from contextlib import suppress

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from tacit_store.store import Store
from tacit_store.tables.traffic import RequestCount

BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, float("inf"))
_MOST_UNSAVED = 1_000_000


class Traffic:
    def __init__(self) -> None:
        self._unsaved: deque[tuple[str, int, float]] = deque(maxlen=_MOST_UNSAVED)

    def count(self, route: str, status: int, seconds: float) -> None:
        self._unsaved.append((route, status, seconds))

    def save(self, store: Store) -> None:
        """Add the latest requests to the stored counts, or keep them if the database is away."""
        taken = []
        with suppress(IndexError):
            while True:
                taken.append(self._unsaved.popleft())
        try:
            if taken:
                _add(store, taken)
        except SQLAlchemyError:
            self._unsaved.extend(taken)
            raise


def _add(store: Store, requests: list[tuple[str, int, float]]) -> None:
    durations = defaultdict(list)
    for route, status, seconds in requests:
        durations[route, status, bisect_left(BOUNDS, seconds)].append(seconds)
    # In one order, so that two processes cannot each wait for the other's row.
    rows = [(*key, len(each), sum(each)) for key, each in sorted(durations.items())]
    dialect = sqlite if store.engine.dialect.name == "sqlite" else postgresql
    insert = dialect.insert(RequestCount).values(rows)
    sums = {name: insert.table.c[name] + insert.excluded[name] for name in ("requests", "seconds")}
    with store.transaction() as db:
        db.execute(insert.on_conflict_do_update(index_elements=insert.table.primary_key, set_=sums))
