from datetime import datetime

from tacit_api.schemas import Id, Name, Reply
from tacit_engine.sweeps.config import SweepConfig
from tacit_store.tables.experiments import SweepState


class SweepFile(SweepConfig):
    """A sweep, as the web form writes it and `tacit sweep` reads it."""

    name: Name | None = None
    pretrained: Id | None = None
    """A model of the project that every trial starts from. `lockf` needs one."""
    experiment: Id | None = None
    """Where `tacit sweep` runs the file. A request runs it in the experiment of its path."""


class SweepEstimate(Reply):
    trials: int
    """A multi-scale sweep may need fewer."""
    trainings: int
    """Trials that differ only in `retro` share one."""
    parallel: int
    """How many trainings run at once."""
    seconds: float
    """A rough time for the whole sweep."""
    bytes: int


class SweepOut(Reply):
    id: str
    name: str
    created_at: datetime
    config: SweepFile
    state: SweepState
    """A paused sweep finishes the trials that it has begun."""
    planned: int
    """The most trials that it will run."""
    pending: int
    """Trials that are queued or running."""
    succeeded: int
    failed: int
    """Trials that failed or were cancelled."""
