"""Users, how they sign in, and the projects that they belong to."""

from typing import Literal, TypeAlias

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from tacit_store.clock import Now
from tacit_store.tables.base import Base, Entity, belongs_to

Role: TypeAlias = Literal["owner", "editor", "viewer"]
CredentialKind: TypeAlias = Literal["token", "session", "invitation", "browser"]
"""A "browser" credential signs nobody in. It shows that its user has signed in there before."""


class User(Entity):
    """One who has joined is disabled and never deleted, as shared work refers to them."""

    __tablename__ = "users"

    name: Mapped[str] = mapped_column(unique=True)
    admin: Mapped[bool] = mapped_column(default=False)
    invited: Mapped[bool] = mapped_column(default=False)
    """Whether they have yet to accept their first invitation."""
    disabled: Mapped[bool] = mapped_column(default=False)
    password_hash: Mapped[str | None]
    quota_bytes: Mapped[int | None] = mapped_column(BigInteger)

    @property
    def has_password(self) -> bool:
        return self.password_hash is not None


class Credential(Entity):
    """A secret that was handed to a user. Only its digest is kept."""

    __tablename__ = "credentials"

    user_id: Mapped[str] = belongs_to("users")
    kind: Mapped[CredentialKind]
    name: Mapped[str | None]
    """What its holder calls a token."""
    digest: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[float | None]


class Identity(Base):
    """Who a user is to an OpenID Connect provider."""

    __tablename__ = "identities"

    issuer: Mapped[str] = mapped_column(primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[str] = belongs_to("users")


class Guess(Entity):
    """A recent try of a password, which was wrong or is still being checked."""

    __tablename__ = "guesses"

    account: Mapped[str]
    """A digest of the name, since people type passwords into the wrong field."""
    source: Mapped[str]


class Project(Entity):
    __tablename__ = "projects"

    name: Mapped[str]


class Membership(Base):
    __tablename__ = "memberships"

    user_id: Mapped[str] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True
    )
    project_id: Mapped[str] = mapped_column(
        ForeignKey("projects.id", ondelete="CASCADE"), primary_key=True
    )
    role: Mapped[Role]
    since: Mapped[float] = mapped_column(default=Now(), onupdate=Now())
    """When the user got this role."""
