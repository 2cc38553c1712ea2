"""What a handler is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel
from sqlalchemy.orm import Session

from tacit_engine.progress import Progress
from tacit_store.blobs import Blobs
from tacit_store.lease import Lease
from tacit_store.store import Store


@dataclass(frozen=True)
class Work:
    blobs: Blobs
    progress: Progress
    device: str = field(default="cpu", kw_only=True)
    triton: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class LeasedWork(Work):
    """For handlers whose parameters name rows."""

    lease: Lease

    @property
    def store(self) -> Store:
        return self.lease.store

    def report(self, status: BaseModel) -> None:
        self.lease.extend(status=status.model_dump(mode="json"))


@dataclass(frozen=True)
class Outcome:
    result: BaseModel | None = None
    blob: str | None = None
    dataset: Mapping[str, object] = field(default_factory=dict)
    """Columns to set on the job's dataset, in the transaction that finishes the job."""
    save: Callable[[Session], None] | None = None
    """Any other writes to make in that transaction."""
