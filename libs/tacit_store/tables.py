"""The database's tables. Times are seconds since 1970 on the database's clock."""

import secrets
from typing import Any, ClassVar, Literal, TypeAlias

from sqlalchemy import JSON, Double, ForeignKey, Index, MetaData, String
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from tacit_store.clock import Now

Json: TypeAlias = dict[str, Any]
Role: TypeAlias = Literal["owner", "editor", "viewer"]
JobState: TypeAlias = Literal["queued", "running", "succeeded", "failed", "cancelled"]
UNFINISHED: tuple[JobState, ...] = ("queued", "running")


class Base(DeclarativeBase):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        Json: JSON(none_as_null=True),
        list[str]: JSON(),
        float: Double(),
        Role: String(),
        JobState: String(),
    }


class Entity(Base):
    __abstract__ = True

    id: Mapped[str] = mapped_column(
        primary_key=True, default=lambda: secrets.token_hex(8), sort_order=-2
    )
    created_at: Mapped[float] = mapped_column(default=Now(), sort_order=-2)


def _belongs_to(table: str) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


class User(Entity):
    __tablename__ = "users"

    name: Mapped[str] = mapped_column(unique=True)


class Credential(Entity):
    """An API token or a browser's session. Only a digest of the secret is kept."""

    __tablename__ = "credentials"

    user_id: Mapped[str] = _belongs_to("users")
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


class InProject(Entity):
    """Whatever only a project's members may see."""

    __abstract__ = True

    project_id: Mapped[str] = _belongs_to("projects")


class Dataset(InProject):
    __tablename__ = "datasets"

    name: Mapped[str]
    source_blob: Mapped[str]
    """The file as it was uploaded."""
    data_blob: Mapped[str | None]
    """What was read from it; null until reading has succeeded."""
    n_rows: Mapped[int | None]
    n_columns: Mapped[int | None]
    profile: Mapped[Json | None] = mapped_column(deferred=True)
    example: Mapped[str | None]
    """The bundled example that it was made from."""


class Study(InProject):
    __tablename__ = "studies"

    dataset_id: Mapped[str] = _belongs_to("datasets")
    name: Mapped[str]
    features: Mapped[list[str]]
    attributes: Mapped[list[str]]
    scaling: Mapped[str]
    width: Mapped[int]
    tree: Mapped[Json]
    version: Mapped[int] = mapped_column()
    """Rises with each change. Writing a row that another has changed raises `StaleDataError`."""
    updated_at: Mapped[float] = mapped_column(default=Now(), onupdate=Now())

    dataset: Mapped[Dataset] = relationship(lazy="joined", innerjoin=True)

    __mapper_args__: ClassVar = {"version_id_col": version}  # type: ignore[misc]


class Job(InProject):
    __tablename__ = "jobs"
    __table_args__ = (Index(None, "state"), Index(None, "fingerprint"))

    user_id: Mapped[str] = _belongs_to("users")
    dataset_id: Mapped[str] = _belongs_to("datasets")
    kind: Mapped[str]
    queue: Mapped[str]
    params: Mapped[Json] = mapped_column(deferred=True)
    fingerprint: Mapped[str | None]
    """Equal for jobs whose results are equal."""
    supersede_key: Mapped[str | None]

    state: Mapped[JobState] = mapped_column(default="queued")
    attempt: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[float | None]
    """When a running job's lease ends, or a queued job's id is sent again."""
    progress: Mapped[float] = mapped_column(default=0.0)
    stage: Mapped[str] = mapped_column(default="Waiting for a worker")
    finished_at: Mapped[float | None]

    result: Mapped[Json | None]
    result_blob: Mapped[str | None]
    error: Mapped[Json | None]
    """A problem document."""


BLOB_COLUMNS = (Dataset.source_blob, Dataset.data_blob, Job.result_blob)
"""A blob that none of these names is garbage."""
