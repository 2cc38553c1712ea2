"""What an admin does with other people's accounts."""

from fastapi import APIRouter, Request
from sqlalchemy import delete
from sqlalchemy.orm import Session

from tacit_api.auth import credentials
from tacit_api.auth.address import public_address
from tacit_api.dependencies import Admin
from tacit_api.problems import conflict
from tacit_api.quotas.service import used_by
from tacit_api.schemas import Id
from tacit_api.users import service
from tacit_api.users.schemas import InvitationOut, ListedUser, NewUser, UserChange, UserOut
from tacit_store.tables.people import User

router = APIRouter(tags=["users"])

_INVITATION_DAYS = 7


@router.get("/users")
def list_users(me: Admin) -> list[ListedUser]:
    users = service.everyone(me.db)
    return [ListedUser(**dict(user), used_bytes=used_by(me.db, user.id)) for user in users]


@router.post("/users", status_code=201)
def invite_user(body: NewUser, me: Admin, request: Request) -> InvitationOut:
    """Projects can add the user at once, before the invitation is accepted."""
    return _invitation(me.db, service.create(me.db, body), request)


@router.patch("/users/{user_id}")
def change_user(user_id: Id, body: UserChange, me: Admin) -> UserOut:
    return UserOut.model_validate(service.change(me.db, user_id, body))


@router.post("/users/{user_id}/reset")
def reset_user(user_id: Id, me: Admin, request: Request) -> InvitationOut:
    """Replace a user's password, provider, sessions, tokens and links with a new invitation."""
    if user_id == me.user_id:
        raise conflict("That would sign you out. Change your password on your account page.")
    service.reset(me.db, user := service.find(me.db, user_id))
    return _invitation(me.db, user, request)


@router.delete("/users/{user_id}", status_code=204)
def withdraw_invitation(user_id: Id, me: Admin) -> None:
    """Delete a user who has never signed in."""
    user = service.find(me.db, user_id)
    if not me.db.scalar(delete(User).filter_by(id=user.id, invited=True).returning(User.id)):
        raise conflict(f"“{user.name}” has joined, and may have work. Disable the account instead.")


def _invitation(db: Session, user: User, request: Request) -> InvitationOut:
    secret = credentials.issue(db, user.id, "invitation", _INVITATION_DAYS)
    # Browsers keep a fragment to themselves, so the secret reaches no log.
    link = f"{public_address(request)}/invitation#{secret}"
    return InvitationOut(user=UserOut.model_validate(user), link=link, days=_INVITATION_DAYS)
