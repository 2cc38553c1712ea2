"""Tables, corpora, and the files that they were read from."""

from typing import ClassVar

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from tacit_store.tables.base import InProject, Json, belongs_to


class Dataset(InProject):
    """A table, unless it is a `Corpus`."""

    __tablename__ = "datasets"

    kind: Mapped[str]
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

    __mapper_args__: ClassVar = {"polymorphic_on": "kind", "polymorphic_identity": "table"}  # type: ignore[misc]


class Corpus(Dataset):
    """Its `data_blob` holds the tokens. Its uploads are all its files, `source_blob` the first."""

    vocabulary_blob: Mapped[str | None]
    documents_blob: Mapped[str | None]

    __mapper_args__: ClassVar = {"polymorphic_identity": "corpus"}  # type: ignore[misc]

    @property
    def keys(self) -> tuple[str, str, str]:
        """The blobs of its vocabulary, tokens and documents, once it has been read."""
        assert self.vocabulary_blob and self.data_blob and self.documents_blob  # noqa: PT018
        return self.vocabulary_blob, self.data_blob, self.documents_blob


class Upload(InProject):
    """A file. One that neither a corpus nor a model owns is only staged, and is soon forgotten."""

    __tablename__ = "uploads"

    name: Mapped[str]
    size: Mapped[int] = mapped_column(BigInteger)
    blob: Mapped[str]
    dataset_id: Mapped[str | None] = belongs_to("datasets")
    model_id: Mapped[str | None] = belongs_to("models")
    position: Mapped[int] = mapped_column(default=0)
