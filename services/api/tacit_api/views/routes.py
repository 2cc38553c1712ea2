from pathlib import PurePath

from fastapi import APIRouter
from fastapi.responses import FileResponse

from tacit_api.arrow import ArrowResponse
from tacit_api.dependencies import Me
from tacit_api.jobs.service import find_job, result_blob
from tacit_api.schemas import Id
from tacit_api.views import service
from tacit_api.views.schemas import (
    Comparison,
    EvidenceJob,
    ExplanationJob,
    FileJob,
    JobRequest,
    NewExport,
    NewView,
    ViewJob,
)
from tacit_engine.explain.distribution import Distribution, distribution
from tacit_engine.export import labelled
from tacit_engine.jobs import (
    EmbedParams,
    EvidenceParams,
    ExplainParams,
    ExportParams,
    ProjectParams,
    SketchParams,
)
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.studies import Study

router = APIRouter(tags=["views"])


@router.post("/studies/{study_id}/views", status_code=202)
def create_view(study_id: Id, body: NewView, me: Me) -> ViewJob:
    """Embed the study as it is now, and project it to two dimensions."""
    return ViewJob.model_validate(service.project(me, me.find(Study, study_id), body))


@router.get("/views/{view_id}/points", response_class=ArrowResponse)
def get_points(view_id: Id, me: Me) -> ArrowResponse:
    """A finished view's `row`, `node`, `label`, `x` and `y`, in the order of the rows."""
    job, view = find_job(me, view_id, ProjectParams, SketchParams)
    return ArrowResponse(labelled(me.blobs.table(result_blob(job)), view.tree))


@router.post("/views/{view_id}/embeddings", status_code=202)
def create_embedding(view_id: Id, me: Me) -> FileJob:
    """Compute the vectors that the view is a projection of."""
    return FileJob.model_validate(service.follow_up(me, view_id, EmbedParams))


@router.get("/embeddings/{job_id}", response_class=ArrowResponse)
def get_embedding(job_id: Id, me: Me) -> ArrowResponse:
    """One column, `embedding`, of float32 lists in the order of the view's points."""
    job, _ = find_job(me, job_id, EmbedParams)
    return ArrowResponse(me.blobs.table(result_blob(job)))


@router.post("/views/{view_id}/evidence", status_code=202)
def weigh_evidence(view_id: Id, body: JobRequest, me: Me) -> EvidenceJob:
    """Test whether the features alone support the view's tree. The CLR plays no part."""
    job = service.follow_up(me, view_id, EvidenceParams, body.supersede_key)
    return EvidenceJob.model_validate(job)


@router.post("/views/{view_id}/explanations", status_code=202)
def explain_rows(view_id: Id, body: Comparison, me: Me) -> ExplanationJob:
    return ExplanationJob.model_validate(service.explain(me, view_id, body))


@router.get("/explanations/{job_id}/distribution")
def get_distribution(job_id: Id, column: str, me: Me) -> Distribution:
    """How the explanation's two groups are spread over any column."""
    _, params = find_job(me, job_id, ExplainParams)
    return distribution(me.blobs.table(params.table), column, params.a.rows(), params.b.rows())


@router.post("/views/{view_id}/exports", status_code=202)
def create_export(view_id: Id, body: NewExport, me: Me) -> FileJob:
    """Write a finished view's rows, classes and coordinates as CSV."""
    return FileJob.model_validate(service.export(me, view_id, body))


@router.get("/exports/{job_id}", response_class=FileResponse)
def get_export(job_id: Id, me: Me) -> FileResponse:
    job, params = find_job(me, job_id, ExportParams)
    stem = PurePath(me.find(Dataset, job.dataset_id).name).stem
    return FileResponse(
        me.blobs.path(result_blob(job)),
        media_type="text/csv",
        filename=f"{stem}-clr{params.view.clr * 100:.0f}.csv",
    )
