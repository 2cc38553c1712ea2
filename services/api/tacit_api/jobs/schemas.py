from datetime import datetime
from typing import Annotated, Generic, TypeVar

from pydantic import ConfigDict, Field, JsonValue, SkipValidation, StringConstraints

from tacit_api.problems import Problem
from tacit_api.schemas import Reply
from tacit_store.tables.jobs import UNFINISHED, JobState

Result = TypeVar("Result")

SupersedeKey = Annotated[
    Annotated[str, StringConstraints(pattern=r"^[\w:.-]{1,100}$")] | None,
    Field(description="Cancels the caller's unfinished job that has the same key."),
]


class JobOut(Reply, Generic[Result]):
    # For each `JobOut[...]`, pydantic would search all modules for a source that does not exist.
    model_config = ConfigDict(use_attribute_docstrings=False)

    id: str
    kind: str
    project_id: str
    table_id: str = Field(validation_alias="dataset_id")
    state: JobState
    progress: float = Field(description="From 0 to 1.")
    stage: str
    result: Result | None
    error: Problem | None

    @property
    def finished(self) -> bool:
        return self.state not in UNFINISHED


class AnyJob(JobOut[dict[str, JsonValue]]):
    """A job of any kind. The route that started it describes its result."""

    # It comes from a JSON column, and checking each value again would slow every reply.
    result: SkipValidation[dict[str, JsonValue] | None]


class JobEntry(Reply):
    """A job in a list, without its result."""

    id: str
    kind: str
    user: str
    """The name of the user who started it."""
    subject: str
    """The name of its experiment, or else of its table or corpus."""
    table_id: str | None
    corpus_id: str | None
    experiment_id: str | None
    models: list[str]
    """The names of the models whose latest job it is."""
    state: JobState
    progress: float
    stage: str
    error: Problem | None
    attempt: int
    worker: str | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    may_cancel: bool
    may_retry: bool


class WorkerOut(Reply):
    name: str
    queues: list[str]
    device: str
    slots: int
    """How many of a sweep's trainings it runs at once."""
    running: int
    """The jobs that it holds, in all projects."""
    alive: bool
    """A worker that has gone silent stays listed for a day."""
    seen_at: datetime
