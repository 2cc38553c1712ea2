"""Who is calling: a program with a bearer token, or a browser with a session cookie."""

import hashlib
import secrets

from fastapi import HTTPException
from sqlalchemy import bindparam, delete, or_, select
from sqlalchemy.orm import Session
from starlette.requests import HTTPConnection

from tacit_api.projects.service import create_project
from tacit_store.clock import Now
from tacit_store.tables.people import Credential, Membership, User

SESSION_SECONDS = 30 * 86_400
_OWNER = "owner"
# Every request runs this, and building it takes longer than running it.
_HOLDER = (
    select(Credential.user_id)
    .filter_by(kind=bindparam("kind"), digest=bindparam("digest"))
    .join(User)
    .where(~User.disabled)
    .where(or_(Credential.expires_at.is_(None), Credential.expires_at > Now()))
)


def cookie_name(request: HTTPConnection) -> str:
    # Browsers share cookies between ports, and two servers on one machine need one each.
    return f"tacit_session_{request.url.port or ''}"


def user_of(db: Session, request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return _holder(db, "token", token)
    user_id = _holder(db, "session", request.cookies.get(cookie_name(request), ""))
    # A browser names the origin of whatever can change something, and the guard has checked it.
    if request.scope.get("method") not in ("GET", "HEAD") and "origin" not in request.headers:
        raise HTTPException(403, "A request that uses a cookie needs an Origin header.")
    return user_id


def open_session(db: Session, token: str) -> str:
    """Exchange a token for the secret of a new session."""
    secret = secrets.token_urlsafe(32)
    db.add(
        Credential(
            user_id=_holder(db, "token", token),
            kind="session",
            digest=_digest(secret),
            expires_at=Now() + SESSION_SECONDS,
        )
    )
    return secret


def admit_owner(db: Session, token: str) -> None:
    """Make sure that embedded mode's one user exists, has a project, and has only this token."""
    owner = db.scalar(select(User).filter_by(name=_OWNER)) or User(name=_OWNER)
    owner.admin = True
    db.add(owner)
    db.flush()
    if not db.scalar(select(Membership).filter_by(user_id=owner.id).limit(1)):
        create_project(db, owner.id, "My project")
    if not db.scalar(select(Credential).filter_by(digest=_digest(token))):
        db.execute(delete(Credential).filter_by(user_id=owner.id))
        db.add(Credential(user_id=owner.id, kind="token", digest=_digest(token)))


def _holder(db: Session, kind: str, secret: str) -> str:
    user_id = db.scalar(_HOLDER, {"kind": kind, "digest": _digest(secret)})
    if user_id is None:
        raise HTTPException(
            401,
            "You are not signed in. Open the link that `tacit up` printed, or use its token.",
            {"WWW-Authenticate": "Bearer"},
        )
    return user_id


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
