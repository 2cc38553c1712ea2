from pydantic import Field

from tacit_api.jobs.schemas import SupersedeKey
from tacit_api.labels.schemas import Word
from tacit_api.schemas import Id, Reply
from tacit_engine.model import Model
from tacit_engine.words.queries.heatmap import Column
from tacit_engine.words.queries.layout import MAX_WORDS


class WordQuery(Model):
    query: str
    """A word, two words side by side, or arithmetic such as `king -queen woman`."""
    k: int = Field(15, ge=1, le=MAX_WORDS)
    """Neighbours for each side of the query."""
    words: list[Word] = Field(default_factory=list, max_length=MAX_WORDS)
    """Words to include besides the neighbours and the words that are labelled with the query's."""


class HeatmapQuery(WordQuery):
    active: Id
    """The model whose neighbours are the columns."""
    models: list[Id] | None = None
    """The rows. By default, all the finished models that are not hidden."""
    ranks: bool = False
    """Whether to add ranks, which takes a search of every model."""


class Position(Model):
    x: float = Field(ge=-1e6, le=1e6)
    y: float = Field(ge=-1e6, le=1e6)


class LayoutQuery(WordQuery):
    previous: dict[str, Position] = Field(default_factory=dict)
    """The last layout by `label`, to start from and to line up with."""


class NewAtlas(Model):
    limit: int = Field(2000, ge=1, le=50_000)
    """How many of the commonest words to lay out."""
    supersede_key: SupersedeKey = None


class QuerySide(Reply):
    label: str
    """Such as “king”, or “king − man + woman”."""
    words: list[str]


class Merge(Reply):
    """The n rows are the dendrogram's first nodes, and merge i makes node n + i."""

    left: int
    right: int
    distance: float


class HeatmapOut(Reply):
    sides: list[QuerySide]
    models: list[str]
    """The rows' ids, in load order. The active model is always among them."""
    columns: list[Column]
    """For each side: the active model's neighbours, nearest first, then the labelled words."""
    cosines: list[list[float | None]]
    """Rows × columns. Null where a model lacks the word, or a word of its side."""
    ranks: list[list[float | None]] | None
    """Likewise, the word's place among that model's neighbours, from 1."""
    disagreement: list[float]
    """Each column's standard deviation over the rows."""
    order: list[int]
    """The rows, in an order in which no branches of the dendrogram cross."""
    merges: list[Merge]


class LayoutPoint(Reply):
    label: str
    """A word, or a side's label."""
    x: float
    y: float
    is_query: bool


class LayoutOut(Reply):
    sides: list[QuerySide]
    points: list[LayoutPoint]
    """The sides, then the words. They are centred, with a root-mean-square radius of 1."""
    unknown: list[str]
    """The labelled or requested words that this model lacks."""


class Usage(Reply):
    """One occurrence of a word, with the tokens on each side of it."""

    before: str
    word: str
    after: str


class WordCard(Reply):
    word: str
    count: int
    """Its occurrences in the corpus."""
    rank: int | None
    """Its place among the corpus's words by count, from 1."""
    per_million: float
    examples: list[Usage]
    missing: str | None
    """Why the model lacks it, and what to try. Null if the model knows it."""
