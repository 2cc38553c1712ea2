from pydantic import Field, JsonValue

from tacit_api.jobs.schemas import JobOut, SupersedeKey
from tacit_api.tables.schemas import GivenRows
from tacit_engine.explain.results import Explanation
from tacit_engine.jobs import Projection
from tacit_engine.knowledge.verdicts import Evidence
from tacit_engine.model import Model
from tacit_engine.projection.methods import Method


class JobRequest(Model):
    supersede_key: SupersedeKey = None


class StudyRequest(JobRequest):
    version: int | None = None
    """If given, the request is refused unless this is still the study's version."""


class NewView(StudyRequest):
    clr: float = Field(0, ge=0, le=1)
    """The Classification Loss Ratio: 0 ignores the tree, and 1 ignores all else."""
    method: Method = "umap"
    seed: int = Field(0, ge=0, lt=2**31)
    sketch: bool = False
    """From 200,000 rows on, show only 20,000, about where the whole picture will have them.

    A sketch comes in a second or two. It has points, and nothing else can be asked of it.
    """


class Comparison(JobRequest):
    rows_a: GivenRows
    rows_b: GivenRows | None = None
    """By default, all the view's other rows."""


class NewExport(Model):
    rows: GivenRows | None = None
    """By default, all the view's rows."""
    embedding: bool = False
    """Whether to add a column for each of the embedding's coordinates."""


class ViewJob(JobOut[Projection]):
    """Computes a picture. Its id is the view's."""


class EvidenceJob(JobOut[Evidence]):
    """Tests whether the features support the tree."""


class ExplanationJob(JobOut[Explanation]):
    """Compares two groups of rows. Its id is the explanation's."""


class FileJob(JobOut[dict[str, JsonValue]]):
    """Makes something to download."""
