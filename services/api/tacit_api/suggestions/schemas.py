from pydantic import Field

from tacit_api.jobs.schemas import JobOut
from tacit_api.schemas import Name
from tacit_api.studies.schemas import Edit
from tacit_api.tables.schemas import GivenRows
from tacit_api.views.schemas import JobRequest, StudyRequest
from tacit_engine.suggestions.results import Clusters, Counterexamples, SuggestedSplits, Trust


class SplitsRequest(StudyRequest):
    attributes: tuple[str, ...] | None = None
    """The columns to try. By default, the study's attributes."""


class ViewCounterexamplesRequest(JobRequest):
    limit: int = Field(1000, ge=1, le=10_000)
    """How many of the worst rows to list."""


class CounterexamplesRequest(StudyRequest, ViewCounterexamplesRequest):
    pass


class LassoEdit(Edit):
    rows: GivenRows
    name: Name | None = None


class SplitsJob(JobOut[SuggestedSplits]):
    """Ranks the attributes by which a node could be split."""


class CounterexamplesJob(JobOut[Counterexamples]):
    """Finds the rows whose features fit another class."""


class ClustersJob(JobOut[Clusters]):
    """Finds, tests and names a picture's clusters."""


class TrustJob(JobOut[Trust]):
    """Measures how well a picture keeps each point's neighbours."""
