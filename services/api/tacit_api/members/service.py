"""Who belongs to a project. It always keeps an owner."""

from fastapi import HTTPException
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tacit_api.dependencies import Caller
from tacit_api.members.schemas import MemberOut, NewMember
from tacit_api.problems import conflict
from tacit_api.quotas.service import handing_over
from tacit_api.users import service as users
from tacit_store.tables.people import Membership, Project, Role, User


def members_of(db: Session, project: Project) -> list[MemberOut]:
    rows = db.execute(
        select(Membership, User).join(User).where(Membership.project_id == project.id)
    )
    return sorted((_described(*row) for row in rows), key=lambda member: member.name)


def add(me: Caller, project_id: str, new: NewMember) -> MemberOut:
    _lock(me, project_id, "owner")
    user = users.named(me.db, new.name)
    if me.db.get(Membership, (user.id, project_id)):
        raise conflict(f"“{user.name}” is a member already.")
    me.db.add(membership := Membership(user_id=user.id, project_id=project_id, role=new.role))
    return _described(membership, user)


def change_role(me: Caller, project_id: str, user_id: str, role: Role) -> MemberOut:
    _lock(me, project_id, "owner")
    membership = _find(me.db, project_id, user_id)
    if role != "owner":
        _check_is_spare(me.db, membership)
    with handing_over(me, project_id):
        membership.role = role
    return _described(membership, me.db.get_one(User, user_id))


def remove(me: Caller, project_id: str, user_id: str) -> None:
    _lock(me, project_id, "viewer" if user_id == me.user_id else "owner")
    membership = _find(me.db, project_id, user_id)
    _check_is_spare(me.db, membership)
    with handing_over(me, project_id):
        me.db.delete(membership)


def _lock(me: Caller, project_id: str, role: Role) -> None:
    """One change at a time, or two owners could each leave and count on the other."""
    me.find(Project, project_id, role)
    me.db.execute(update(Project).filter_by(id=project_id).values(name=Project.name))
    # The change that went before may have taken the caller's role.
    me.find(Project, project_id, role)


def _find(db: Session, project_id: str, user_id: str) -> Membership:
    if not (membership := db.get(Membership, (user_id, project_id))):
        raise HTTPException(404, "There is no such member. They may have left.")
    return membership


def _check_is_spare(db: Session, membership: Membership) -> None:
    owners = select(Membership).filter_by(project_id=membership.project_id, role="owner")
    others = owners.join(User).where(User.id != membership.user_id, users.ACTIVE)
    if membership.role == "owner" and not db.scalar(others.limit(1)):
        raise conflict(
            "A project needs an owner who can sign in. Make someone else an owner first."
        )


def _described(membership: Membership, user: User) -> MemberOut:
    return MemberOut(
        user_id=user.id,
        name=user.name,
        role=membership.role,
        invited=user.invited,
        disabled=user.disabled,
    )
