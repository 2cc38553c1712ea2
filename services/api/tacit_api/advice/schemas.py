from typing import Annotated

from pydantic import Field

from tacit_api.labels.schemas import MAX_LABELS, Word
from tacit_api.schemas import Id, Name, Reply
from tacit_api.studies.schemas import NewStudy
from tacit_api.tables.schemas import IngestJob
from tacit_engine.model import Model
from tacit_engine.sweeps.config import Entry
from tacit_engine.words.word_table import MAX_WORDS

Among = Annotated[
    list[Id] | None, Field(description="The models to look at. By default, all the finished ones.")
]


class ImportanceQuery(Model):
    metric: Name = "score"
    models: Among = None


class FrontQuery(Model):
    x: Name = "score"
    y: Name = "train_seconds"
    models: Among = None


class WordPair(Model):
    anchor: Word
    word: Word


class PairQuery(Model):
    count: int = Field(20, ge=1, le=200)
    skipped: list[WordPair] = Field(default_factory=list, max_length=MAX_LABELS)
    """Pairs not to ask about again, in either order. Labelled pairs never come back."""


class ProposedPair(Reply):
    anchor: str
    word: str
    cosines: list[float]
    """In each of the leaders."""
    disagreement: float
    """The range of those, once each is measured from the anchor's other neighbours."""


class PairProposals(Reply):
    pairs: list[ProposedPair]
    """In the order to ask, with an anchor's pairs together."""
    leaders: list[str]
    """The ids of the healthy, shown models with the best scores, or of the latest without any."""
    summary: str


class SweepQuery(Model):
    brushes: dict[str, Entry] = Field(default_factory=dict)
    """By hyperparameter or metric, a range or a list of values to stay within."""
    trials: int = Field(5, ge=1, le=100)
    objective: Name = "score"


class RepeatQuery(Model):
    seeds: int = Field(4, ge=1, le=100)
    """How many more seeds to train."""


class NewWordTable(Model):
    words: int = Field(5000, ge=1, le=MAX_WORDS)
    """How many of the commonest words to take, besides those of the labels and the lexicon."""
    lexicon: Id | None = None
    """A table of the project with a column of words. Its other columns become attributes."""
    name: Name | None = None


class WordTableOut(Reply):
    reading: IngestJob
    study: NewStudy
    """What to post to `/tables/{table_id}/studies` once the table has been read."""
