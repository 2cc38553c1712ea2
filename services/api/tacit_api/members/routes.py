from fastapi import APIRouter
from sqlalchemy import select

from tacit_api.dependencies import Me
from tacit_api.members import service
from tacit_api.members.schemas import MemberOut, NewMember, RoleChange
from tacit_api.schemas import Id
from tacit_store.tables.people import Membership, Project, User

router = APIRouter(tags=["members"])


@router.get("/projects/{project_id}/members")
def list_members(project_id: Id, me: Me) -> list[MemberOut]:
    return service.members_of(me.db, me.find(Project, project_id))


@router.get("/projects/{project_id}/candidates")
def list_candidates(project_id: Id, me: Me) -> list[str]:
    """The names of the users whom an owner could add."""
    project = me.find(Project, project_id, "owner")
    members = select(Membership.user_id).filter_by(project_id=project.id)
    others = select(User.name).where(~User.disabled, User.id.not_in(members))
    return sorted(me.db.scalars(others))


@router.post("/projects/{project_id}/members", status_code=201)
def add_member(project_id: Id, body: NewMember, me: Me) -> MemberOut:
    return service.add(me, project_id, body)


@router.patch("/projects/{project_id}/members/{user_id}")
def change_role(project_id: Id, user_id: Id, body: RoleChange, me: Me) -> MemberOut:
    return service.change_role(me, project_id, user_id, body.role)


@router.delete("/projects/{project_id}/members/{user_id}", status_code=204)
def remove_member(project_id: Id, user_id: Id, me: Me) -> None:
    """An owner can remove anyone, and anyone can leave. Their work stays in the project."""
    service.remove(me, project_id, user_id)
