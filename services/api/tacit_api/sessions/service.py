"""Sign a browser in with a password. Whatever hashes is for `passwords.in_turn` to run."""

from typing import Literal

from fastapi import HTTPException, Request, Response
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tacit_api.accounts.schemas import PasswordChange
from tacit_api.auth import cookies, credentials, passwords, throttle
from tacit_api.sessions.schemas import Acceptance, SignIn
from tacit_api.users import service as users
from tacit_store.store import Store
from tacit_store.tables.people import User

_DAYS = {"session": 30, "browser": 365}
_WRONG = "The name or the password is wrong."
_SPENT = "This link has expired or been used. Ask an admin for a new one."


def sign_in(store: Store, body: SignIn, request: Request, response: Response) -> User:
    with throttle.guessing(store, request, body.name):
        with store.transaction() as db:
            user = db.scalar(select(User).filter_by(name=body.name))
        if not passwords.matches(body.password, user.password_hash if user else None) or not user:
            raise HTTPException(403, _WRONG)
    if user.disabled:
        raise HTTPException(403, "This account is disabled. Ask an admin to enable it.")
    with store.transaction() as db:
        _replace_hash(db, user, user.password_hash)
        _open_session(db, user, request, response)
    return user


def change_password(
    store: Store, user_id: str, body: PasswordChange, request: Request, response: Response
) -> None:
    with store.transaction() as db:
        user = db.get_one(User, user_id)
    with throttle.guessing(store, request, user.name):
        if not passwords.matches(body.current, user.password_hash):
            raise HTTPException(403, "The current password is wrong.")
    password_hash = passwords.hashed(body.new)
    with store.transaction() as db:
        _replace_hash(db, user, password_hash)
        credentials.revoke_all(db, user.id, keep_tokens=True)
        _open_session(db, user, request, response)


def accept(store: Store, body: Acceptance, request: Request, response: Response) -> User:
    # Without a good link, nobody gets to make the server hash.
    with store.transaction() as db:
        invitee(db, body.invitation)
    password_hash = passwords.hashed(body.password)
    with store.transaction() as db:
        if not (user := users.redeem(db, body.invitation)):
            raise HTTPException(404, _SPENT)
        users.admit(db, user, password_hash)
        _open_session(db, user, request, response)
    return user


def invitee(db: Session, invitation: str) -> User:
    if not (user_id := credentials.holder(db, "invitation", invitation)):
        raise HTTPException(404, _SPENT)
    return db.get_one(User, user_id)


def hand_out(
    db: Session,
    user_id: str,
    kind: Literal["session", "browser"],
    request: Request,
    response: Response,
) -> None:
    """Give the browser a new cookie, and end the one that it had."""
    credentials.spend(db, kind, cookies.read(request, kind))
    secret = credentials.issue(db, user_id, kind, _DAYS[kind])
    cookies.write(request, response, kind, secret, _DAYS[kind] * credentials.SECONDS_PER_DAY)


def _open_session(db: Session, user: User, request: Request, response: Response) -> None:
    hand_out(db, user.id, "session", request, response)
    hand_out(db, user.id, "browser", request, response)


def _replace_hash(db: Session, user: User, new: str | None) -> None:
    """Lock the user's row, and fail if the password was changed while it was being checked."""
    unchanged = update(User).filter_by(id=user.id, password_hash=user.password_hash)
    if not db.scalar(unchanged.values(password_hash=new).returning(User.id)):
        raise HTTPException(403, _WRONG)
