from sqlalchemy.orm import Session

from tacit_store.tables.people import Membership, Project


def create_project(db: Session, owner_id: str, name: str) -> Project:
    project = Project(name=name)
    db.add(project)
    db.flush()
    db.add(Membership(user_id=owner_id, project_id=project.id, role="owner"))
    return project
