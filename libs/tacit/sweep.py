import time
from typing import Any

from tacit.errors import TacitError
from tacit.model import Model, finished_models, rest
from tacit.progress import progress_bars
from tacit.transport import Transport


class Sweep:
    """A search over hyperparameters, which runs on the server whether or not anyone waits."""

    def __init__(self, api: Transport, record: dict[str, Any]) -> None:
        self._api = api
        self.id: str = record["id"]
        self.name: str = record["name"]
        self.config: dict[str, Any] = record["config"]
        """What `tacit sweep` reads."""

    @property
    def state(self) -> str:
        """running, paused, finished or cancelled."""
        return str(self._record()["state"])

    def models(self) -> list[Model]:
        """Those that have finished so far."""
        return finished_models(self._api, self._experiment(), sweep_id=self.id)

    def wait(self) -> list[Model]:
        """Its models, once it has finished or come to rest after a pause.

        Interrupting the wait cancels the sweep.
        """
        try:
            record = self._follow()
        except KeyboardInterrupt:
            self.cancel()
            raise
        if record["state"] == "cancelled":
            raise TacitError("The sweep was cancelled. Its finished models are in `models()`.")
        state = self._experiment()
        errors = [m["error"] for m in state["models"] if m["sweep_id"] == self.id and m["error"]]
        if errors and not record["succeeded"]:
            raise TacitError.of(errors[0])
        return finished_models(self._api, state, sweep_id=self.id)

    def pause(self) -> None:
        """Begin no more trials. Those that have begun will finish."""
        self._api.json("POST", f"/sweeps/{self.id}/pause")

    def resume(self) -> None:
        self._api.json("POST", f"/sweeps/{self.id}/resume")

    def cancel(self) -> None:
        self._api.json("POST", f"/sweeps/{self.id}/cancel")

    def __repr__(self) -> str:
        return f"<Sweep {self.name!r} {self.id}>"

    def _follow(self) -> Any:
        began = time.monotonic()
        with progress_bars() as bar:
            task = bar.add_task("Sweeping")
            while (record := self._record())["state"] == "running" or record["pending"]:
                done = record["succeeded"] + record["failed"]
                bar.update(task, completed=done, total=record["planned"])
                idle = not record["pending"] and not self._experiment()["busy"]
                if idle and self.state == "running" and not self._experiment()["busy"]:
                    raise TacitError("The sweep has stalled. See the server's log, and resume it.")
                rest(began)
        return record

    def _record(self) -> Any:
        return self._api.json("GET", f"/sweeps/{self.id}")

    def _experiment(self) -> Any:
        return self._api.json("GET", f"/experiments/{self.config['experiment']}")
