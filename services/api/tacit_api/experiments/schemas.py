from datetime import datetime

from pydantic import Field

from tacit_api.labels.schemas import LabelOut
from tacit_api.models.schemas import ModelOut
from tacit_api.schemas import Name, Reply
from tacit_api.sweeps.schemas import SweepOut
from tacit_api.word_lists.schemas import WordSetOut
from tacit_engine.model import Model
from tacit_engine.words.scoring.metrics import MetricInfo
from tacit_store.tables.experiments import LexiconChoice


class NewExperiment(Model):
    name: Name | None = None
    """By default, the corpus's."""


class ExperimentEdit(NewExperiment):
    lexicon: LexiconChoice | None = None


class ExperimentSummary(Reply):
    id: str
    project_id: str
    corpus_id: str = Field(validation_alias="dataset_id")
    name: str
    updated_at: datetime
    lexicon: LexiconChoice
    """Where retrofitting finds synonyms, besides the labels."""
    lexicon_name: str | None
    """The uploaded lexicon's file, if there is one."""


class TripleCounts(Reply):
    shared: int
    """Those that the compared models all know, and that `triples` is the mean over."""
    total: int
    held_out: int
    """Further triples, which only the final evaluation scores."""


class ExperimentOut(ExperimentSummary):
    """All of an experiment's state."""

    busy: bool
    """Whether any of its work is unfinished. Poll while it is, and after making a change."""
    corpus_name: str
    opening_query: str | None
    """A word to start with: the first label's anchor."""
    models: list[ModelOut]
    """In load order."""
    sweeps: list[SweepOut]
    """Oldest first."""
    labels: list[LabelOut]
    triples: TripleCounts
    metrics: list[MetricInfo]
    """Every metric that a model can have."""
    word_sets: list[WordSetOut]
