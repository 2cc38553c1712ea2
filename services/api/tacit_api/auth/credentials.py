"""The secrets that users are handed. They are random, so a plain digest keeps them safe."""

import hashlib
import secrets

from sqlalchemy import and_, bindparam, delete, or_, select
from sqlalchemy.orm import Session

from tacit_store.clock import Now
from tacit_store.tables.people import Credential, CredentialKind, User

SECONDS_PER_DAY = 86_400
UNEXPIRED = or_(Credential.expires_at.is_(None), Credential.expires_at > Now())

_MATCHES = and_(
    Credential.kind == bindparam("kind"), Credential.digest == bindparam("digest"), UNEXPIRED
)
# Every request runs this, and building it takes longer than running it.
_HOLDER = select(Credential.user_id).join(User).where(_MATCHES, ~User.disabled)


def issue(
    db: Session, user_id: str, kind: CredentialKind, days: int | None, name: str | None = None
) -> str:
    """Return a new secret, which can never be read again. Without `days` it does not expire."""
    # The prefix lets a scanner recognise one that has leaked.
    secret = f"tacit_{secrets.token_urlsafe(32)}"
    end = None if days is None else Now() + days * SECONDS_PER_DAY
    db.add(Credential(user_id=user_id, kind=kind, name=name, digest=digest(secret), expires_at=end))
    return secret


def holder(db: Session, kind: CredentialKind, secret: str) -> str | None:
    return db.scalar(_HOLDER, {"kind": kind, "digest": digest(secret)})


def spend(db: Session, kind: CredentialKind, secret: str) -> str | None:
    """End a secret and return whose it was. Of several who try at once, one succeeds."""
    spent = delete(Credential).where(_MATCHES).returning(Credential.user_id)
    return db.connection().scalar(spent, {"kind": kind, "digest": digest(secret)})


def revoke_all(db: Session, user_id: str, *, keep_tokens: bool = False) -> None:
    theirs = delete(Credential).filter_by(user_id=user_id)
    db.execute(theirs.where(Credential.kind != "token") if keep_tokens else theirs)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
