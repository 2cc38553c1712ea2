"""Which user a provider's identity is. An e-mail address never leads to an existing account."""

from typing import Literal

from fastapi import HTTPException
from pydantic import ValidationError
from sqlalchemy.orm import Session

from tacit_api.auth.oidc import Claims
from tacit_api.users import service as users
from tacit_api.users.schemas import NewUser
from tacit_store.tables.people import Identity, User


class RefusalError(Exception):
    def __init__(self, reason: Literal["uninvited", "invitation", "linked", "disabled"]) -> None:
        super().__init__(reason)


def user_for(db: Session, claims: Claims, invitation: str | None, welcome: bool) -> User:
    if identity := db.get(Identity, (claims.iss, claims.sub)):
        if invitation:
            raise RefusalError("linked")
        user = db.get_one(User, identity.user_id)
    else:
        user = _newcomer(db, claims, invitation, welcome)
        users.admit(db, user, password_hash=None)
        db.add(Identity(issuer=claims.iss, subject=claims.sub, user_id=user.id))
    if user.disabled:
        raise RefusalError("disabled")
    return user


def _newcomer(db: Session, claims: Claims, invitation: str | None, welcome: bool) -> User:
    if invitation:
        if user := users.redeem(db, invitation):
            return user
        raise RefusalError("invitation")
    if not welcome:
        raise RefusalError("uninvited")
    try:
        return users.create(db, NewUser(name=claims.email))
    except (ValidationError, HTTPException):
        # The address is not fit for a name, or is another account's.
        raise RefusalError("uninvited") from None
