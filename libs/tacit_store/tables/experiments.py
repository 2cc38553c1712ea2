"""Experiments on corpora, with their labels, sweeps and models."""

from typing import Literal, TypeAlias

from sqlalchemy import BigInteger, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tacit_store.clock import Now
from tacit_store.tables.base import HOLDS_IDS, InProject, Json, belongs_to, refers_to
from tacit_store.tables.datasets import Corpus
from tacit_store.tables.jobs import Job, JobState

SweepState: TypeAlias = Literal["running", "paused", "finished", "cancelled"]
LexiconChoice: TypeAlias = Literal["wordnet", "uploaded", "none"]
WordSetKind: TypeAlias = Literal["similarity", "analogy"]


class Experiment(InProject):
    __tablename__ = "experiments"

    dataset_id: Mapped[str] = belongs_to("datasets")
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

    experiment_id: Mapped[str] = belongs_to("experiments")


class Label(InExperiment):
    __tablename__ = "labels"
    __table_args__ = (UniqueConstraint("experiment_id", "anchor", "word"),)

    position: Mapped[int]
    anchor: Mapped[str]
    word: Mapped[str]
    kind: Mapped[str]
    held_out: Mapped[bool]
    version: Mapped[int] = mapped_column(default=1)
    """Rises with each change, which is made under the experiment's lock."""


class WordSet(InExperiment):
    __tablename__ = "word_sets"

    name: Mapped[str]
    kind: Mapped[WordSetKind]
    items: Mapped[int]
    blob: Mapped[str]


class Sweep(InExperiment):
    __tablename__ = "sweeps"

    user_id: Mapped[str] = belongs_to("users")
    name: Mapped[str]
    config: Mapped[Json]
    pretrained: Mapped[Json | None] = mapped_column(info=HOLDS_IDS)
    """As in `WordModel`."""
    state: Mapped[SweepState] = mapped_column(default="running")
    planned: Mapped[int]
    """The most trials that it will run."""
    expected_bytes: Mapped[int] = mapped_column(BigInteger, default=0)
    """For all its trials. The share of those still to come counts against quotas."""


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

    sweep_id: Mapped[str | None] = refers_to("sweeps")
    hyperparameters: Mapped[Json | None]
    """Null for imported vectors."""
    pretrained: Mapped[Json | None] = mapped_column(info=HOLDS_IDS)
    """The `reference` of the model that it starts from."""
    threads: Mapped[int | None]
    device: Mapped[str | None]
    """What trained it: "cpu", or a GPU's name."""
    expected_bytes: Mapped[int] = mapped_column(BigInteger, default=0)
    """What counts against quotas while it is queued, unless its sweep has reserved that."""

    job_id: Mapped[str | None] = refers_to("jobs")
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
    outcomes: Mapped[Json] = mapped_column(default=dict, deferred=True)
    """By metric, its value on each of a fixed set of test items, for resampling."""
    word_sets: Mapped[list[str]] = mapped_column(default=list, info=HOLDS_IDS)
    """The ids of the sets that `metrics` covers."""

    job: Mapped[Job | None] = relationship(lazy="joined")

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
