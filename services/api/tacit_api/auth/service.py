"""Who is calling: a program with a bearer token, or a browser with a session cookie."""

from fastapi import HTTPException
from sqlalchemy import select
from sqlalchemy.orm import Session
from starlette.requests import HTTPConnection

from tacit_api.auth import cookies, credentials
from tacit_api.projects.service import ensure_project
from tacit_store.tables.people import Credential, User

_OWNER = "owner"


def signed_in(db: Session, request: HTTPConnection) -> str | None:
    """The caller's id, if they have one."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return credentials.holder(db, "token", token)
    user_id = credentials.holder(db, "session", cookies.read(request, "session"))
    # A browser names the origin of whatever can change something, and the guard has checked it.
    is_safe = request.scope.get("method") in ("GET", "HEAD") or "origin" in request.headers
    if user_id and not is_safe:
        raise HTTPException(403, "A request that uses a cookie needs an Origin header.")
    return user_id


def required(user_id: str | None) -> str:
    if user_id is None:
        raise HTTPException(
            401,
            "You are not signed in. Use the link or token that `tacit up` printed, or in a lab, "
            "sign in or use a current token from your account page.",
            {"WWW-Authenticate": "Bearer"},
        )
    return user_id


def admit_owner(db: Session, token: str) -> None:
    """Make sure that embedded mode's one user exists, has a project, and has only this token."""
    owner = db.scalar(select(User).filter_by(name=_OWNER)) or User(name=_OWNER, admin=True)
    db.add(owner)
    db.flush()
    ensure_project(db, owner.id, "My project")
    if not credentials.holder(db, "token", token):
        credentials.revoke_all(db, owner.id)
        digest = credentials.digest(token)
        db.add(Credential(user_id=owner.id, kind="token", name="Sign-in link", digest=digest))
