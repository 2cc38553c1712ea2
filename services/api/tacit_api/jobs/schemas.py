from typing import Annotated, Generic, TypeVar

from pydantic import Field, JsonValue, SkipValidation, StringConstraints

from tacit_api.problems import Problem
from tacit_api.schemas import Reply
from tacit_store.tables.jobs import UNFINISHED, JobState

Result = TypeVar("Result")

SupersedeKey = Annotated[
    Annotated[str, StringConstraints(pattern=r"^[\w:.-]{1,100}$")] | None,
    Field(description="Cancels the caller's unfinished job that has the same key."),
]


class JobOut(Reply, Generic[Result]):
    id: str
    kind: str
    table_id: str = Field(validation_alias="dataset_id")
    state: JobState
    progress: float
    """From 0 to 1."""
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
