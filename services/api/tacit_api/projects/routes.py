from fastapi import APIRouter
from sqlalchemy import select

from tacit_api.dependencies import Me
from tacit_api.projects import service
from tacit_api.projects.schemas import ProjectOut
from tacit_api.schemas import Id, Naming
from tacit_store.tables.people import Membership, Project

router = APIRouter(tags=["projects"])


@router.get("/projects")
def list_projects(me: Me) -> list[ProjectOut]:
    """In the order in which the caller got their roles, so a newly shared one is never first."""
    mine = select(Project.id, Project.name, Membership.role).join(Membership)
    rows = me.db.execute(mine.filter_by(user_id=me.user_id).order_by(Membership.since))
    return [ProjectOut.model_validate(row) for row in rows]


@router.post("/projects", status_code=201)
def create_project(body: Naming, me: Me) -> ProjectOut:
    project = service.create_project(me.db, me.user_id, body.name)
    return ProjectOut(id=project.id, name=project.name, role="owner")


@router.get("/projects/{project_id}")
def get_project(project_id: Id, me: Me) -> ProjectOut:
    project = me.find(Project, project_id)
    membership = me.db.get_one(Membership, (me.user_id, project.id))
    return ProjectOut(id=project.id, name=project.name, role=membership.role)


@router.patch("/projects/{project_id}")
def rename_project(project_id: Id, body: Naming, me: Me) -> ProjectOut:
    project = me.find(Project, project_id, "owner")
    project.name = body.name
    return ProjectOut(id=project.id, name=project.name, role="owner")


@router.delete("/projects/{project_id}", status_code=204)
def delete_project(project_id: Id, me: Me) -> None:
    """Delete a project with all its tables and studies."""
    me.db.delete(me.find(Project, project_id, "owner"))
