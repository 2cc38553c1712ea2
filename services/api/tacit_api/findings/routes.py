from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import FileResponse, StreamingResponse
from sqlalchemy import update

from tacit_api.dependencies import Me
from tacit_api.findings import addresses, of_experiments, of_studies, service
from tacit_api.findings.report import report
from tacit_api.findings.schemas import (
    FindingEdit,
    FindingOut,
    FindingSummary,
    NewExperimentFinding,
    NewStudyFinding,
)
from tacit_api.schemas import Id
from tacit_store.tables.experiments import Experiment
from tacit_store.tables.findings import Figure, Finding
from tacit_store.tables.people import Project
from tacit_store.tables.studies import Study

router = APIRouter(tags=["findings"])
router.include_router(addresses.router)


class ReportFile(StreamingResponse):
    media_type = "text/html"


@router.post("/studies/{study_id}/findings", status_code=201)
def save_study_finding(study_id: Id, body: NewStudyFinding, me: Me) -> FindingSummary:
    """Record a view, with its classes, settings, evidence and explanation."""
    study = me.find(Study, study_id, "editor")
    facts = of_studies.facts(me, study, body)
    return FindingSummary.model_validate(service.save(me, study, body, facts))


@router.post("/experiments/{experiment_id}/findings", status_code=201)
def save_experiment_finding(
    experiment_id: Id, body: NewExperimentFinding, me: Me
) -> FindingSummary:
    """Record a choice of model, with its rivals, the labels and a query's neighbours."""
    experiment = me.find(Experiment, experiment_id, "editor")
    facts = of_experiments.facts(me, experiment, body)
    return FindingSummary.model_validate(service.save(me, experiment, body, facts))


@router.get("/projects/{project_id}/findings")
def list_findings(project_id: Id, me: Me) -> list[FindingSummary]:
    """A project's findings, oldest first."""
    findings = _findings_in(me, me.find(Project, project_id))
    return [FindingSummary.model_validate(finding) for finding in findings]


@router.get("/projects/{project_id}/report", response_class=ReportFile)
def get_report(
    project_id: Id, me: Me, finding: Annotated[list[Id] | None, Query()] = None
) -> ReportFile:
    """One HTML file of the given findings, in that order. By default, all the project's."""
    project = me.find(Project, project_id)
    every = {each.id: each for each in _findings_in(me, project)}
    if not every.keys() >= set(finding or ()):
        raise HTTPException(404, "This project has no such finding. It may have been deleted.")
    chosen = [every[id] for id in dict.fromkeys(finding or every)]
    headers = {"Content-Disposition": 'attachment; filename="findings.html"'}
    return ReportFile(report(project.name, chosen, me.blobs), headers=headers)


@router.get("/findings/{finding_id}")
def get_finding(finding_id: Id, me: Me) -> FindingOut:
    return FindingOut.model_validate(me.find(Finding, finding_id))


@router.patch("/findings/{finding_id}")
def change_finding(finding_id: Id, edit: FindingEdit, me: Me) -> FindingSummary:
    """Only the name and the note can change."""
    finding = me.find(Finding, finding_id, "editor")
    # Writing first makes another editor wait, on either database.
    me.db.execute(update(Finding).filter_by(id=finding.id).values(name=edit.name or Finding.name))
    me.db.refresh(finding)
    if edit.note is not None:
        finding.note = edit.merged(finding.note, edit.note)
    return FindingSummary.model_validate(finding)


@router.delete("/findings/{finding_id}", status_code=204)
def delete_finding(finding_id: Id, me: Me) -> None:
    me.db.delete(me.find(Finding, finding_id, "editor"))


@router.get("/figures/{figure_id}", response_class=FileResponse)
def get_figure(figure_id: Id, me: Me) -> FileResponse:
    return FileResponse(me.blobs.path(me.find(Figure, figure_id).blob), media_type="image/png")


def _findings_in(me: Me, project: Project) -> list[Finding]:
    findings = me.select(Finding).filter_by(project_id=project.id)
    return list(me.db.scalars(findings.order_by(Finding.created_at, Finding.id)))
