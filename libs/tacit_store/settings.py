"""Where a deployment keeps its data. Each field is also a `TACIT_` environment variable."""

import os
from pathlib import Path
from typing import Self

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TACIT_", frozen=True)

    database_url: str
    blob_url: str
    """A `file://` directory, or an object store."""
    broker_url: str | None = None
    """Celery's Redis. Embedded mode has none."""
    blob_cache: Path = Path("~/.cache/tacit/blobs")
    """Where copies of an object store's blobs are memory-mapped from."""
    allowed_hosts: tuple[str, ...] = ("127.0.0.1", "localhost")
    lease_seconds: float = Field(30, gt=0)
    """How long a silent worker keeps its job."""
    max_attempts: int = Field(3, ge=1)
    sweep_slots: int = Field(default_factory=usable_cores, ge=1)
    """How many of a sweep's trainings run at once, each on one core."""
    result_days: float = Field(14, gt=0)
    """How long finished jobs and their results are kept."""
    blob_grace_seconds: float = Field(3600, ge=0)
    """How long a blob that no row names is kept, since the row may be about to be written."""

    @classmethod
    def embedded(cls, home: Path) -> Self:
        database = URL.create("sqlite", database=str(home / "tacit.db"))
        return cls(
            database_url=database.render_as_string(),
            blob_url=(home / "blobs").as_uri(),
            broker_url=None,
        )
