"""What the web app needs to restore an address. Viewers may use it all: others see no change."""

import hashlib

from fastapi import APIRouter, HTTPException
from fastapi.responses import PlainTextResponse
from sqlalchemy import delete, func, select

from tacit_api.dependencies import Caller, Me
from tacit_api.findings.schemas import AddressPartOut, NewAddressPart, NewPreviewView, Preview
from tacit_api.schemas import Id
from tacit_api.studies import service as studies
from tacit_api.studies.schemas import StudyEdit, StudyOut
from tacit_api.tables.service import data_of
from tacit_api.views import service as views
from tacit_api.views.schemas import ViewJob
from tacit_engine.knowledge.pies import pies_of
from tacit_store.clock import Now
from tacit_store.tables.findings import AddressPart
from tacit_store.tables.people import Project
from tacit_store.tables.studies import Study

router = APIRouter()

KEPT_BYTES = 64 * 2**20


@router.post("/projects/{project_id}/address-parts")
def store_address_part(project_id: Id, body: NewAddressPart, me: Me) -> AddressPartOut:
    """Keep a long value for an address to name. A user's latest 64 MiB in a project are kept."""
    mine = {"project_id": me.find(Project, project_id).id, "user_id": me.user_id}
    digest = hashlib.sha256(body.text.encode()).hexdigest()[:16]
    part = me.db.scalar(select(AddressPart).filter_by(**mine, digest=digest))
    part = part or AddressPart(**mine, digest=digest, text=body.text, size=len(body.text))
    part.used_at = Now()
    me.db.add(part)
    me.db.flush()
    newer = func.sum(AddressPart.size).over(order_by=AddressPart.used_at.desc()).label("newer")
    totals = select(AddressPart.id, newer).filter_by(**mine).subquery()
    surplus = select(totals.c.id).where(totals.c.newer > KEPT_BYTES)
    me.db.execute(delete(AddressPart).where(AddressPart.id.in_(surplus)))
    return AddressPartOut(digest=digest)


@router.get("/projects/{project_id}/address-parts/{digest}", response_class=PlainTextResponse)
def get_address_part(project_id: Id, digest: Id, me: Me) -> str:
    wanted = {"project_id": me.find(Project, project_id).id, "digest": digest}
    if part := me.db.scalar(me.select(AddressPart).filter_by(**wanted).limit(1)):
        return part.text
    raise HTTPException(404, "That part of the address is damaged, or no longer kept.")


@router.post("/studies/{study_id}/previews")
def preview_study(study_id: Id, edit: StudyEdit, me: Me) -> Preview:
    """The study as it would be after an edit. It changes nothing, and ignores `version`."""
    study, described = _unsaved(me, study_id, edit)
    pies = pies_of(data_of(me, study.dataset), study.features, described.tree)
    return Preview(study=described, pies=pies)


@router.post("/studies/{study_id}/previews/views", status_code=202)
def create_preview_view(study_id: Id, body: NewPreviewView, me: Me) -> ViewJob:
    """A view of the study as it would be after an edit."""
    study, _ = _unsaved(me, study_id, body.edit)
    return ViewJob.model_validate(views.project(me, study, body.view))


def _unsaved(me: Caller, study_id: str, edit: StudyEdit) -> tuple[Study, StudyOut]:
    study = me.find(Study, study_id)
    # Out of the session, a row's changes are never written.
    me.db.expunge(study)
    return study, studies.change(me, study, edit)
