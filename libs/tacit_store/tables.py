"""The database's tables. Times are seconds since 1970 on the database's clock."""

import secrets
from typing import Any, ClassVar, Literal, TypeAlias

from sqlalchemy import (
    JSON,
    BigInteger,
    Double,
    ForeignKey,
    Index,
    MetaData,
    String,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from tacit_store.clock import Now

Json: TypeAlias = dict[str, Any]
Role: TypeAlias = Literal["owner", "editor", "viewer"]
JobState: TypeAlias = Literal["queued", "running", "succeeded", "failed", "cancelled"]
SweepState: TypeAlias = Literal["running", "paused", "finished", "cancelled"]
LexiconChoice: TypeAlias = Literal["wordnet", "uploaded", "none"]
WordSetKind: TypeAlias = Literal["similarity", "analogy"]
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
        SweepState: String(),
        LexiconChoice: String(),
        WordSetKind: String(),
    }


class Entity(Base):
    __abstract__ = True

    id: Mapped[str] = mapped_column(
        primary_key=True, default=lambda: secrets.token_hex(8), sort_order=-2
    )
    created_at: Mapped[float] = mapped_column(default=Now(), sort_order=-2)


def _belongs_to(table: str) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=True)


def _refers_to(table: str) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="SET NULL"), index=True)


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


class Experiment(InProject):
    __tablename__ = "experiments"

    dataset_id: Mapped[str] = _belongs_to("datasets")
    name: Mapped[str]
    lexicon: Mapped[LexiconChoice] = mapped_column(default="wordnet")
    lexicon_name: Mapped[str | None]
    lexicon_blob: Mapped[str | None]
    models_made: Mapped[int] = mapped_column(default=0)
    updated_at: Mapped[float] = mapped_column(default=Now(), onupdate=Now())

    corpus: Mapped[Corpus] = relationship(lazy="joined", innerjoin=True)
    labels: Mapped[list["Label"]] = relationship(viewonly=True, order_by="Label.position")
    word_sets: Mapped[list["WordSet"]] = relationship(viewonly=True, order_by="WordSet.created_at")

    @property
    def lexicon_key(self) -> str:
        """The chosen lexicon: "wordnet", "none" or a blob."""
        return (self.lexicon_blob or "none") if self.lexicon == "uploaded" else self.lexicon


class InExperiment(InProject):
    __abstract__ = True

    experiment_id: Mapped[str] = _belongs_to("experiments")


class Label(InExperiment):
    __tablename__ = "labels"
    __table_args__ = (UniqueConstraint("experiment_id", "anchor", "word"),)

    position: Mapped[int]
    anchor: Mapped[str]
    word: Mapped[str]
    kind: Mapped[str]
    held_out: Mapped[bool]


class WordSet(InExperiment):
    __tablename__ = "word_sets"

    name: Mapped[str]
    kind: Mapped[WordSetKind]
    items: Mapped[int]
    blob: Mapped[str]


class Sweep(InExperiment):
    __tablename__ = "sweeps"

    user_id: Mapped[str] = _belongs_to("users")
    name: Mapped[str]
    config: Mapped[Json]
    pretrained: Mapped[Json | None]
    """As in `WordModel`."""
    state: Mapped[SweepState] = mapped_column(default="running")
    planned: Mapped[int]
    """The most trials that it will run."""


class WordModel(InExperiment):
    __tablename__ = "models"

    number: Mapped[int]
    """Its place in the experiment's load order, from 1."""
    name: Mapped[str]
    notes: Mapped[str] = mapped_column(default="")
    starred: Mapped[bool] = mapped_column(default=False)
    hidden: Mapped[bool] = mapped_column(default=False)
    deleted: Mapped[bool] = mapped_column(default=False)
    """A deleted model keeps its row, without vectors, or its sweep would train it again."""

    sweep_id: Mapped[str | None] = _refers_to("sweeps")
    hyperparameters: Mapped[Json | None]
    """Null for imported vectors."""
    pretrained: Mapped[Json | None]
    """The `reference` of the model that it starts from."""
    threads: Mapped[int | None]

    job_id: Mapped[str | None] = _refers_to("jobs")
    """The latest job that made or rescored it."""
    state: Mapped[JobState] = mapped_column(default="queued")
    """Queued until the end of its first job has been recorded."""
    error: Mapped[Json | None]

    vocabulary_blob: Mapped[str | None]
    vectors_blob: Mapped[str | None]
    base_blob: Mapped[str | None]
    """The vectors before retrofitting, if `retro` is above 0."""
    fit: Mapped[str | None]
    """Identifies the lexicon and the amendments that it was retrofitted with."""
    n_words: Mapped[int | None]
    size: Mapped[int | None]
    health: Mapped[str | None]
    remarks: Mapped[list[str]] = mapped_column(default=list)
    metrics: Mapped[Json] = mapped_column(default=dict)
    """Those that do not depend on the labels."""
    word_sets: Mapped[list[str]] = mapped_column(default=list)
    """The ids of the sets that `metrics` covers."""

    job: Mapped["Job | None"] = relationship(lazy="joined")

    @property
    def has_vectors(self) -> bool:
        return self.vectors_blob is not None

    @property
    def retro(self) -> float:
        return float((self.hyperparameters or {}).get("retro", 0))

    @property
    def reference(self) -> Json:
        """What another model keeps of it as its `pretrained`."""
        return {"id": self.id, "name": self.name, "retrofitted": self.retro > 0}

    def lacks(self, word_sets: list[WordSet]) -> bool:
        """Whether it has yet to be measured by any of these."""
        return any(each.id not in self.word_sets for each in word_sets)


class Upload(InProject):
    """A file. One that neither a corpus nor a model owns is only staged, and is soon forgotten."""

    __tablename__ = "uploads"

    name: Mapped[str]
    size: Mapped[int] = mapped_column(BigInteger)
    blob: Mapped[str]
    dataset_id: Mapped[str | None] = _belongs_to("datasets")
    model_id: Mapped[str | None] = _belongs_to("models")
    position: Mapped[int] = mapped_column(default=0)


class Job(InProject):
    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "state"),
        # With fewer columns, SQLite takes another index and reads every finished job.
        Index(None, "fingerprint", "project_id", "state"),
        Index(None, "supersede_key", "user_id", "state"),
    )

    user_id: Mapped[str] = _belongs_to("users")
    dataset_id: Mapped[str] = _belongs_to("datasets")
    experiment_id: Mapped[str | None] = _belongs_to("experiments")
    kind: Mapped[str]
    queue: Mapped[str]
    params: Mapped[Json] = mapped_column(deferred=True)
    fingerprint: Mapped[str | None]
    """Equal for jobs whose results are equal."""
    supersede_key: Mapped[str | None]
    sequel: Mapped[Json | None]
    """The `kind`, `queue` and `params` of a job to queue when this one ends, however it ends."""

    state: Mapped[JobState] = mapped_column(default="queued")
    attempt: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[float | None]
    """When a running job's lease ends, or a queued job's id is sent again."""
    progress: Mapped[float] = mapped_column(default=0.0)
    stage: Mapped[str] = mapped_column(default="Waiting for a worker")
    status: Mapped[Json | None]
    """What a running handler says beyond its progress, such as a training's loss."""
    finished_at: Mapped[float | None]

    result: Mapped[Json | None]
    result_blob: Mapped[str | None]
    error: Mapped[Json | None]
    """A problem document."""


BLOB_COLUMNS = (
    Dataset.source_blob,
    Dataset.data_blob,
    Corpus.vocabulary_blob,
    Corpus.documents_blob,
    Experiment.lexicon_blob,
    WordSet.blob,
    WordModel.vocabulary_blob,
    WordModel.vectors_blob,
    WordModel.base_blob,
    Upload.blob,
    Job.result_blob,
)
"""A blob that none of these names is garbage."""
