"""Jobs, which are the queue's one truth, and the workers that run them."""

from typing import Literal, TypeAlias

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from tacit_store.clock import Now
from tacit_store.tables.base import STAYS, Base, InProject, Json, belongs_to

JobState: TypeAlias = Literal["queued", "running", "succeeded", "failed", "cancelled"]
UNFINISHED: tuple[JobState, ...] = ("queued", "running")


class Job(InProject):
    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "state"),
        # With fewer columns, SQLite takes another index and reads every finished job.
        Index(None, "fingerprint", "project_id", "state"),
        Index(None, "supersede_key", "user_id", "state"),
        Index("ix_jobs_newest", "project_id", "created_at"),
        {"info": STAYS},
    )

    user_id: Mapped[str] = belongs_to("users")
    dataset_id: Mapped[str] = belongs_to("datasets")
    experiment_id: Mapped[str | None] = belongs_to("experiments")
    kind: Mapped[str]
    queue: Mapped[str]
    params: Mapped[Json] = mapped_column(deferred=True)
    fingerprint: Mapped[str | None]
    """Equal for jobs whose results are equal."""
    supersede_key: Mapped[str | None]
    sequel: Mapped[Json | None]
    """The `kind`, `queue` and `params` of a job to queue when this one ends, however it ends."""

    state: Mapped[JobState] = mapped_column(default="queued")
    attempt: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[float | None]
    """When a running job's lease ends."""
    worker: Mapped[str | None]
    """The name of the worker that made the latest attempt."""
    started_at: Mapped[float | None]
    """When that attempt began."""
    progress: Mapped[float] = mapped_column(default=0.0)
    stage: Mapped[str] = mapped_column(default="Waiting for a worker")
    status: Mapped[Json | None]
    """What a running handler says beyond its progress, such as a training's loss."""
    finished_at: Mapped[float | None]

    result: Mapped[Json | None]
    result_blob: Mapped[str | None]
    error: Mapped[Json | None]
    """A problem document."""


class Worker(Base):
    """A `tacit worker`, or an embedded server's pool. One that stops cleanly takes its row away."""

    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(primary_key=True)
    host: Mapped[str]
    queues: Mapped[list[str]]
    device: Mapped[str]
    slots: Mapped[int]
    """How many of a sweep's trainings it runs at once."""
    started_at: Mapped[float] = mapped_column(default=Now())
    seen_at: Mapped[float] = mapped_column(default=Now())
