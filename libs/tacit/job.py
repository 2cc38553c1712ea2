from collections.abc import Callable
from typing import Any, Generic, TypeVar

from tacit.errors import TacitError
from tacit.progress import progress_bars
from tacit.transport import Transport

Result = TypeVar("Result")

_QUIET_SECONDS = 1
"""Work that ends sooner shows no progress bar."""
_REFRESH_SECONDS = 0.25


class Job(Generic[Result]):
    """Work on the server. A call with `wait=False` returns one in place of its result."""

    def __init__(
        self, api: Transport, record: dict[str, Any], finish: Callable[[dict[str, Any]], Result]
    ) -> None:
        self.id: str = record["id"]
        self._api = api
        self._record = record
        self._finish = finish

    @property
    def state(self) -> str:
        """queued, running, succeeded, failed or cancelled."""
        self._poll(0)
        return str(self._record["state"])

    def wait(self) -> Result:
        """The result. Interrupting the wait cancels the job."""
        try:
            if self._poll(_QUIET_SECONDS):
                self._show_progress()
        except KeyboardInterrupt:
            self.cancel()
            raise
        if self._record["state"] == "failed":
            raise TacitError.of(self._record["error"])
        if self._record["state"] == "cancelled":
            raise TacitError("The job was cancelled.")
        return self._finish(self._record)

    def cancel(self) -> None:
        self._record = self._api.json("POST", f"/jobs/{self.id}/cancel")

    def __repr__(self) -> str:
        return f"<Job {self._record['kind']} {self.id}>"

    def _poll(self, seconds: float) -> bool:
        """Wait at most so long for the end, and say whether the job is still unfinished."""
        if self._record["state"] in ("queued", "running"):
            self._record = self._api.json("GET", f"/jobs/{self.id}", wait=seconds)
        return self._record["state"] in ("queued", "running")

    def _show_progress(self) -> None:
        with progress_bars() as bar:
            task = bar.add_task(self._record["stage"], total=1)
            while self._poll(_REFRESH_SECONDS):
                record = self._record
                bar.update(task, completed=record["progress"], description=record["stage"])
