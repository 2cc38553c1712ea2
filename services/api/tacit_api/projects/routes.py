from fastapi import APIRouter

from tacit_api.dependencies import Me
from tacit_api.projects import service
from tacit_api.projects.schemas import Naming, ProjectOut
from tacit_api.schemas import Id
from tacit_store.tables.people import Project

router = APIRouter(tags=["projects"])


@router.get("/projects")
def list_projects(me: Me) -> list[ProjectOut]:
    """The caller's projects, oldest first."""
    projects = me.db.scalars(me.select(Project).order_by(Project.created_at))
    return [ProjectOut.model_validate(project) for project in projects]


@router.post("/projects", status_code=201)
def create_project(body: Naming, me: Me) -> ProjectOut:
    return ProjectOut.model_validate(service.create_project(me.db, me.user_id, body.name))


@router.patch("/projects/{project_id}")
def rename_project(project_id: Id, body: Naming, me: Me) -> ProjectOut:
    project = me.find(Project, project_id, "owner")
    project.name = body.name
    return ProjectOut.model_validate(project)


@router.delete("/projects/{project_id}", status_code=204)
def delete_project(project_id: Id, me: Me) -> None:
    """Delete a project with all its tables and studies."""
    me.db.delete(me.find(Project, project_id, "owner"))
