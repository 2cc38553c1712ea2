"""What all tables share. Times are seconds since 1970 on the database's clock."""

import secrets
from typing import Any, ClassVar, Literal, TypeAlias

from sqlalchemy import (
    JSON,
    Column,
    Double,
    ForeignKey,
    MetaData,
    String,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from tacit_store.clock import Now

Json: TypeAlias = dict[str, Any]

HOLDS_IDS = {"holds_ids": True}
"""The `info` of a JSON column that names other rows, which get new ids when a project moves."""
STAYS = {"stays": True}
"""The `info` of a table that is left behind when its project moves."""


def new_id() -> str:
    return secrets.token_hex(8)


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
        Literal: String(),
    }


class Entity(Base):
    __abstract__ = True

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id, sort_order=-2)
    created_at: Mapped[float] = mapped_column(default=Now(), sort_order=-2)


def belongs_to(table: str) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


def refers_to(table: str) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)


class InProject(Entity):
    """Whatever only a project's members may see."""

    __abstract__ = True

    project_id: Mapped[str] = belongs_to("projects")


def blob_columns() -> list[Column[str]]:
    """The columns that name blobs, which all end in "blob". Any other blob is garbage."""
    tables = Base.metadata.sorted_tables
    return [column for table in tables for column in table.c if column.name.endswith("blob")]
