"""Studies of tables."""

from typing import ClassVar

from sqlalchemy.orm import Mapped, mapped_column, relationship

from tacit_store.clock import Now
from tacit_store.tables.base import InProject, Json, belongs_to
from tacit_store.tables.datasets import Dataset


class Study(InProject):
    __tablename__ = "studies"

    dataset_id: Mapped[str] = belongs_to("datasets")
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
