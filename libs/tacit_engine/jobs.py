"""The kinds of long work, as one parameter model each."""

from typing import ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from tacit_engine.knowledge.editing import undecorated
from tacit_engine.knowledge.tree import Node
from tacit_engine.model import Model
from tacit_engine.projection.methods import Method
from tacit_engine.row_set import RowSet
from tacit_engine.tables.features import Scaling
from tacit_engine.tables.params import ReadOptions

Queue: TypeAlias = Literal["interactive", "batch"]


class JobParams(Model):
    kind: ClassVar[str]
    queue: ClassVar[Queue]

    def identity(self) -> Self | None:
        """What the result depends on, or None for work that has to run every time."""
        return self


class IngestParams(JobParams):
    kind = "ingest"
    queue = "batch"

    source: str
    """The key of the uploaded file."""
    options: ReadOptions

    def identity(self) -> None:
        return None


class StudyParams(JobParams):
    table: str
    """The key of the table."""
    features: tuple[str, ...]
    scaling: Scaling
    tree: Node
    seed: int

    def identity(self) -> Self:
        return self.model_copy(update={"tree": undecorated(self.tree)})


class EvidenceParams(StudyParams):
    kind = "evidence"
    queue = "batch"


class EmbedParams(StudyParams):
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


class SketchParams(ProjectParams):
    """The early picture of a large study, from a sample. Nothing follows up on it."""

    kind = "sketch"


class ExplainParams(StudyParams):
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
    """What a `project` or `sketch` job says of its picture."""

    rows: int
    classes: int
    notes: tuple[str, ...]
    device: str = "cpu"
    """What made it: "cpu", or a GPU's name."""
