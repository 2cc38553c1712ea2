"""What a handler is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from tacit_engine.progress import Progress
from tacit_store.blobs import Blobs


@dataclass(frozen=True)
class Work:
    blobs: Blobs
    progress: Progress


@dataclass(frozen=True)
class Outcome:
    result: BaseModel | None = None
    blob: str | None = None
    dataset: Mapping[str, object] = field(default_factory=dict)
    """Columns to set on the job's dataset, in the transaction that finishes the job."""
