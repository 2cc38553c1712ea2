"""The jobs that wait for one lane of a worker."""

import threading


class Backlog:
    """Users take turns, and each user's jobs keep their order."""

    def __init__(self) -> None:
        self._by_user: dict[str, dict[str, None]] = {}
        self._idle: list[int] = []
        self._closed = False
        self._changed = threading.Condition()

    def put(self, user_id: str, job_id: str) -> None:
        """A job that is waiting already keeps its place."""
        with self._changed:
            self._by_user.setdefault(user_id, {})[job_id] = None
            self._changed.notify_all()

    def get(self) -> str | None:
        """Wait for the next job's id, or for the end.

        The taker that came last goes first, since its process has the freshest caches.
        """
        with self._changed:
            self._idle.append(me := threading.get_ident())
            self._changed.wait_for(lambda: self._closed or (self._by_user and self._idle[-1] == me))
            self._idle.remove(me)
            self._changed.notify_all()
            if self._closed:
                return None
            user_id = next(iter(self._by_user))
            own = self._by_user.pop(user_id)
            del own[job_id := next(iter(own))]
            if own:
                self._by_user[user_id] = own
            return job_id

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
