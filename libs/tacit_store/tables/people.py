"""Users, how they sign in, and the projects that they belong to."""

from typing import Literal, TypeAlias

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from tacit_store.tables.base import Base, Entity, belongs_to

Role: TypeAlias = Literal["owner", "editor", "viewer"]


class User(Entity):
    __tablename__ = "users"

    name: Mapped[str] = mapped_column(unique=True)


class Credential(Entity):
    """An API token or a browser's session. Only a digest of the secret is kept."""

    __tablename__ = "credentials"

    user_id: Mapped[str] = belongs_to("users")
    kind: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[float | None]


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
