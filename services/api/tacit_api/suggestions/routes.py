from fastapi import APIRouter

from tacit_api.arrow import ArrowResponse
from tacit_api.dependencies import Me
from tacit_api.jobs.service import find_job, result_blob
from tacit_api.schemas import Id
from tacit_api.studies.schemas import StudyOut
from tacit_api.studies.service import for_editing
from tacit_api.suggestions import service
from tacit_api.suggestions.schemas import (
    ClustersJob,
    CounterexamplesJob,
    CounterexamplesRequest,
    LassoEdit,
    SplitsJob,
    SplitsRequest,
    TrustJob,
    ViewCounterexamplesRequest,
)
from tacit_api.views.schemas import JobRequest
from tacit_api.views.service import follow_up
from tacit_engine.suggestions.jobs import ClustersParams, CounterexamplesParams, TrustParams
from tacit_store.tables.studies import Study

router = APIRouter(tags=["suggestions"])


@router.post("/studies/{study_id}/nodes/{node_id}/suggestions", status_code=202)
def suggest_splits(study_id: Id, node_id: int, body: SplitsRequest, me: Me) -> SplitsJob:
    """Rank the attributes and their best cuts by the evidence for them among a node's rows."""
    job = service.suggest_splits(me, me.find(Study, study_id), node_id, body)
    return SplitsJob.model_validate(job)


@router.post("/studies/{study_id}/counterexamples", status_code=202)
def find_counterexamples(study_id: Id, body: CounterexamplesRequest, me: Me) -> CounterexamplesJob:
    """List the rows whose features fit another class of the study's tree, worst first."""
    job = service.find_counterexamples(me, me.find(Study, study_id), body)
    return CounterexamplesJob.model_validate(job)


@router.post("/views/{view_id}/counterexamples", status_code=202)
def find_view_counterexamples(
    view_id: Id, body: ViewCounterexamplesRequest, me: Me
) -> CounterexamplesJob:
    """List the counterexamples to a view's tree, which the study may no longer have."""
    job = follow_up(me, view_id, CounterexamplesParams, body.supersede_key, limit=body.limit)
    return CounterexamplesJob.model_validate(job)


@router.post("/studies/{study_id}/lassos")
def draw_class(study_id: Id, edit: LassoEdit, me: Me) -> StudyOut:
    """Take rows out of their classes, and make them a class. It is the node with the highest id."""
    return service.draw(me, for_editing(me, study_id, edit.version), edit)


@router.post("/views/{view_id}/clusters", status_code=202)
def find_clusters(view_id: Id, body: JobRequest, me: Me) -> ClustersJob:
    """Find, test and name a finished view's clusters."""
    job = service.inspect_picture(me, view_id, ClustersParams, body.supersede_key)
    return ClustersJob.model_validate(job)


@router.get("/clusters/{job_id}/points", response_class=ArrowResponse)
def get_cluster_points(job_id: Id, me: Me) -> ArrowResponse:
    """`row` and `cluster`, which is -1 for none, in the order of the view's points."""
    job, _ = find_job(me, job_id, ClustersParams)
    return ArrowResponse(me.blobs.table(result_blob(job)))


@router.post("/views/{view_id}/trust", status_code=202)
def measure_trust(view_id: Id, body: JobRequest, me: Me) -> TrustJob:
    """Measure how well a finished view keeps each point's neighbours in feature space."""
    job = service.inspect_picture(me, view_id, TrustParams, body.supersede_key)
    return TrustJob.model_validate(job)


@router.get("/trust/{job_id}/points", response_class=ArrowResponse)
def get_trust_points(job_id: Id, me: Me) -> ArrowResponse:
    """`row` and `kept`, the share of its true neighbours, in the order of the view's points."""
    job, _ = find_job(me, job_id, TrustParams)
    return ArrowResponse(me.blobs.table(result_blob(job)).select(["row", "kept"]))


@router.get("/trust/{job_id}/neighbours")
def get_true_neighbours(job_id: Id, row: int, me: Me) -> list[int]:
    """The rows nearest to one in feature space, nearest first."""
    return service.true_neighbours(me, job_id, row)
