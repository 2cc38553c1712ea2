from sqlalchemy import select
from sqlalchemy.orm import Session

from tacit_store.tables.people import Membership, Project


def create_project(db: Session, owner_id: str, name: str) -> Project:
    project = Project(name=name)
    db.add(project)
    db.flush()
    db.add(Membership(user_id=owner_id, project_id=project.id, role="owner"))
    return project


def ensure_project(db: Session, user_id: str, name: str) -> None:
    """A user who has no project gets one to start in."""
    if not db.scalar(select(Membership).filter_by(user_id=user_id).limit(1)):
        create_project(db, user_id, name)
