from collections import Counter

from fastapi import APIRouter

from tacit_api.dependencies import Me
from tacit_api.quotas import service
from tacit_api.quotas.schemas import ProjectStorage, Storage
from tacit_store.tables.datasets import Upload
from tacit_store.tables.people import Project

router = APIRouter(tags=["storage"])


@router.get("/me/storage")
def get_storage(me: Me) -> Storage:
    """How much the caller's projects hold, and how much they may."""
    unowned = me.select(Upload, "owner").filter_by(dataset_id=None, model_id=None)
    staged = Counter(me.db.scalars(unowned.with_only_columns(Upload.project_id)))
    held = me.select(Project).where(Project.id.in_(service.held_by(me.user_id)))
    projects = [
        ProjectStorage(
            id=each.id,
            name=each.name,
            bytes=service.used_in(me.db, [each.id]),
            staged_files=staged[each.id],
        )
        for each in me.db.scalars(held).all()
    ]
    return Storage(
        used_bytes=service.used_by(me.db, me.user_id),
        quota_bytes=service.quota_of(me, me.user),
        projects=sorted(projects, key=lambda project: -project.bytes),
    )
