from datetime import datetime

from pydantic import Field

from tacit_api.jobs.schemas import JobOut
from tacit_api.notes import Note, NoteEdit
from tacit_api.problems import Problem
from tacit_api.schemas import Id, Name, Reply
from tacit_engine.model import Model
from tacit_engine.sweeps.declarations import Value
from tacit_engine.words.jobs import FinalEvaluation
from tacit_engine.words.params import VectorFormat
from tacit_engine.words.scoring.health import Health
from tacit_engine.words.training.status import TrainingStatus
from tacit_store.tables.jobs import JobState


class NewModel(Model):
    hyperparameters: dict[str, Value] = Field(default_factory=dict)
    """The rest keep their defaults, or the values of `variation_of`."""
    variation_of: Id | None = None
    """A trained model, whose hyperparameters and pretrained model are the defaults."""
    pretrained: Id | None = None
    """A model of the project, from whose vectors the shared words start."""
    threads: int | None = Field(None, ge=1, le=256)
    """By default, all the worker's cores. Only one thread gives the same vectors every time."""
    name: Name | None = None


class ModelEdit(NoteEdit):
    name: Name | None = None
    notes: Note | None = None
    starred: bool | None = None
    hidden: bool | None = None


class NewVectorExport(Model):
    format: VectorFormat = "word2vec-binary"


class Pretrained(Reply):
    id: str
    name: str


class ModelProgress(Reply):
    fraction: float
    stage: str
    training: TrainingStatus | None
    """Speed, loss and time left, once training is under way."""


class ModelOut(Reply):
    id: str
    number: int
    """Its place in the load order, from 1."""
    name: str
    notes: str
    starred: bool
    hidden: bool
    created_at: datetime
    sweep_id: str | None
    imported: bool
    hyperparameters: dict[str, Value]
    """Only those that apply: no `lockf` without a pretrained model, only `size` if imported."""
    pretrained: Pretrained | None
    threads: int | None
    device: str | None
    """What trained it: "cpu", or a GPU's name."""
    repeatable: bool | None
    """Whether its seed gives the same vectors again. Null if imported, or not yet known."""

    state: JobState
    """Only a model that has succeeded has vectors and metrics."""
    job_id: str | None
    progress: ModelProgress | None
    """While it is queued or running."""
    error: Problem | None

    n_words: int | None
    health: Health | None
    remarks: list[str]
    """What is wrong with an unhealthy model, and what an import understood or skipped."""
    metrics: dict[str, float]
    """Those that apply, by the names in the experiment's `metrics`."""
    triples_known: int
    """How many of the experiment's triples it has all three words of."""
    provisional: bool
    """The labels or the lexicon have changed its retrofitting, and it is being refitted. Until
    then `triples` is an estimate, and its vectors and other metrics are the old ones."""
    rescoring: bool
    """It is provisional, or lacks the metrics of a new word set."""


class EvaluationJob(JobOut[FinalEvaluation]):
    """Scores a model on the held-out triples and the test documents."""
