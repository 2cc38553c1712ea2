"""Findings, and the parts of addresses that are too long for an address bar."""

from sqlalchemy import JSON, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tacit_store.clock import Now
from tacit_store.tables.base import HOLDS_IDS, STAYS, InProject, Json, belongs_to, refers_to


class Figure(InProject):
    __tablename__ = "figures"

    finding_id: Mapped[str] = belongs_to("findings")
    position: Mapped[int]
    title: Mapped[str]
    blob: Mapped[str]
    """A PNG file."""


class Finding(InProject):
    """A record of one view. It holds copies, and so outlives all that it was made from."""

    __tablename__ = "findings"

    study_id: Mapped[str | None] = refers_to("studies")
    experiment_id: Mapped[str | None] = refers_to("experiments")
    name: Mapped[str]
    note: Mapped[str]
    author: Mapped[str]
    source: Mapped[str]
    """What the study or the experiment was called."""
    state: Mapped[Json] = mapped_column(info=HOLDS_IDS, deferred=True)
    sections: Mapped[list[Json]] = mapped_column(JSON, deferred=True)
    versions: Mapped[Json]

    figures: Mapped[list[Figure]] = relationship(
        order_by=Figure.position, cascade="all, delete-orphan", lazy="selectin"
    )


class AddressPart(InProject):
    __tablename__ = "address_parts"
    __table_args__ = (Index(None, "digest", "project_id"), {"info": STAYS})

    user_id: Mapped[str] = belongs_to("users")
    digest: Mapped[str]
    text: Mapped[str]
    size: Mapped[int]
    used_at: Mapped[float] = mapped_column(default=Now())
