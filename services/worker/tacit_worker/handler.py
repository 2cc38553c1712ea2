"""Where a kind of job's function is. It is imported when first needed."""

from dataclasses import dataclass
from importlib import import_module
from pkgutil import resolve_name

from tacit_engine import jobs
from tacit_store.tables.base import Json
from tacit_worker.work import Outcome, Work

PER_CORE = "trials"
"""The lane that has a single-threaded process for each core."""


@dataclass(frozen=True)
class Handler:
    params: type[jobs.JobParams]
    module: str
    """The module in `handlers` that has a function named for the kind of job."""
    lane: str | None = None
    """A set of processes of its own. In embedded mode they start when they are needed."""
    leads_to: tuple[type[jobs.JobParams], ...] = ()
    """The jobs that tend to come next, whose libraries can load while this one runs."""

    def run(self, params: Json, work: Work) -> Outcome:
        function = resolve_name(f"tacit_worker.handlers.{self.module}:{self.params.kind}")
        outcome: Outcome = function(self.params.model_validate(params), work)
        return outcome

    def warm_up(self, device: str, triton: bool) -> None:
        """Import and compile ahead of the first job."""
        module = resolve_name(f"tacit_worker.handlers.{self.module}")
        import_module("pandas")  # Arrow would, for the first array that a job makes.
        if hasattr(module, "warm_up"):
            module.warm_up()
        if hasattr(module, "warm_up_gpu"):
            module.warm_up_gpu(device, triton)
