"""The kinds of long work, as one parameter model each."""

import base64
from typing import ClassVar, Literal, Self, TypeAlias

import numpy as np
from pydantic import Field

from tacit_engine.arrays import Rows
from tacit_engine.knowledge.editing import undecorated
from tacit_engine.knowledge.tree import Node
from tacit_engine.model import Model
from tacit_engine.projection.methods import Method
from tacit_engine.tables.features import Scaling
from tacit_engine.tables.params import ReadOptions

Queue: TypeAlias = Literal["interactive", "batch"]


class JobParams(Model):
    kind: ClassVar[str]
    queue: ClassVar[Queue]

    def identity(self) -> Self | None:
        """What the result depends on, or None for work that has to run every time."""
        return self


class RowSet(Model):
    """Row positions as a bit each, which keeps half a million of them small."""

    bits: str

    @classmethod
    def of(cls, rows: Rows) -> Self:
        mask = np.zeros(rows.max(initial=-1) + 1, np.bool_)
        mask[rows] = True
        return cls(bits=base64.b64encode(np.packbits(mask).tobytes()).decode())

    def rows(self) -> Rows:
        return np.flatnonzero(np.unpackbits(np.frombuffer(base64.b64decode(self.bits), np.uint8)))


class IngestParams(JobParams):
    kind = "ingest"
    queue = "batch"

    source: str
    """The key of the uploaded file."""
    options: ReadOptions

    def identity(self) -> None:
        return None


class _StudyParams(JobParams):
    table: str
    """The key of the table."""
    features: tuple[str, ...]
    scaling: Scaling
    tree: Node
    seed: int

    def identity(self) -> Self:
        return self.model_copy(update={"tree": undecorated(self.tree)})


class EvidenceParams(_StudyParams):
    kind = "evidence"
    queue = "batch"


class EmbedParams(_StudyParams):
    kind = "embed"
    queue = "interactive"

    width: int
    clr: float = Field(ge=0, le=1)


class ProjectParams(EmbedParams):
    kind = "project"

    method: Method
    attributes: tuple[str, ...]
    """They do not shape the picture, but its explanations use them."""

    def identity(self) -> Self:
        return super().identity().model_copy(update={"attributes": ()})


class ExplainParams(_StudyParams):
    kind = "explain"
    queue = "interactive"

    attributes: tuple[str, ...]
    a: RowSet
    b: RowSet
    against_rest: bool


class ExportParams(JobParams):
    kind = "export"
    queue = "batch"

    view: EmbedParams
    points: str
    """The key of the view's coordinates."""
    rows: RowSet | None
    embedding: bool


class Projection(Model):
    """What a `project` job says of its picture."""

    rows: int
    classes: int
    notes: tuple[str, ...]
