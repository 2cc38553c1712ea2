"""The life of an account: invited, joined, reset, disabled."""

from fastapi import HTTPException
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tacit_api.auth import credentials
from tacit_api.problems import conflict
from tacit_api.projects.service import ensure_project
from tacit_api.users.schemas import NewUser, UserChange, UserOut
from tacit_store.tables.people import Identity, User

ACTIVE = ~User.disabled & ~User.invited


def everyone(db: Session) -> list[UserOut]:
    return [UserOut.model_validate(user) for user in db.scalars(select(User).order_by(User.name))]


def find(db: Session, user_id: str) -> User:
    if not (user := db.get(User, user_id)):
        raise HTTPException(404, "There is no such user.")
    return user


def named(db: Session, name: str) -> User:
    if not (user := db.scalar(select(User).filter_by(name=name))):
        raise HTTPException(404, f"There is no user called “{name}”.")
    return user


def create(db: Session, new: NewUser) -> User:
    """A user who cannot sign in until they are admitted."""
    db.add(user := User(name=new.name, admin=new.admin, invited=True))
    try:
        db.flush()
    except IntegrityError:
        raise conflict(f"There is a user called “{new.name}” already.") from None
    return user


def redeem(db: Session, invitation: str) -> User | None:
    """Spend an invitation, and return whose it was."""
    # The user is locked before their credentials, as a reset does it, or the two could deadlock.
    holder = select(User).filter_by(id=credentials.holder(db, "invitation", invitation))
    user = db.scalar(holder.with_for_update(key_share=True))
    return user if credentials.spend(db, "invitation", invitation) else None


def admit(db: Session, user: User, password_hash: str | None) -> None:
    user.invited, user.password_hash = False, password_hash
    ensure_project(db, user.id, f"{user.name}’s project")


def reset(db: Session, user: User) -> None:
    """End every way into an account, since any of them may be in the wrong hands."""
    if user.disabled:
        raise conflict(f"“{user.name}” is disabled. Enable the account first.")
    user.password_hash = None
    db.execute(delete(Identity).filter_by(user_id=user.id))
    credentials.revoke_all(db, user.id)


def change(db: Session, user_id: str, changes: UserChange) -> User:
    # One change at a time, or two admins could each step down and count on the other.
    db.execute(select(User.id).order_by(User.id).with_for_update(key_share=True))
    db.expire_all()
    user = find(db, user_id)
    for field, value in changes.model_dump(exclude_unset=True).items():
        setattr(user, field, value)
    if not has_admin(db):
        raise conflict("The lab needs an admin who can sign in. Make someone else an admin first.")
    if user.disabled:
        credentials.revoke_all(db, user.id)
    return user


def has_admin(db: Session) -> bool:
    return db.scalar(select(User.id).where(User.admin, ACTIVE).limit(1)) is not None
