"""What a study answers when it is asked where to look."""

from tacit_engine.knowledge.binning import Binning
from tacit_engine.model import Model


class _Answer(Model):
    summary: str
    """One plain sentence, which also says why a list is empty."""
    notes: tuple[str, ...] = ()


class Cut(Model):
    """With a version, the body of the request that splits a node."""

    attribute: str
    binning: Binning
    classes: tuple[tuple[int, ...], ...]
    """The bars of each class."""


class SuggestedSplit(Model):
    cut: Cut
    conditions: tuple[str, ...]
    """Each class in words."""
    score: float
    """The evidence check's balanced accuracy, where chance is 0.5."""
    p_value: float
    """How often the best of all the cuts tried scores as well on shuffled attributes."""


class SuggestedSplits(_Answer):
    splits: tuple[SuggestedSplit, ...]
    """The best cut of each attribute that the data supports, best first."""


class Cluster(Model):
    id: int
    """From 0, largest first."""
    name: str
    """`who` and `why`, joined."""
    who: str
    """A class, or conditions on the attributes. It is empty if none sets the cluster apart."""
    why: str
    """The feature that differs most from the rest, or typical rows' texts. It may be empty too."""
    rows: int
    x: float
    """With `y`, a point near its middle."""
    y: float
    node: int
    """The class that most of its rows have."""
    supported: bool
    """Whether the features alone tell it from every other cluster."""
    twins: tuple[int, ...]
    """The clusters that only the CLR parts it from."""


class ScatteredClass(Model):
    node: int
    clusters: tuple[int, ...]
    text: str


class Clusters(_Answer):
    clusters: tuple[Cluster, ...]
    scattered: tuple[ScatteredClass, ...] = ()
    """The classes that fall into several clusters."""


class Reason(Model):
    feature: str
    shap: float
    """How far the row's value moves it towards the other class, in log-odds."""
    text: str
    """The value, with what is usual in the other class against its own."""


class Counterexample(Model):
    row: int
    node: int
    """Its class."""
    fits: int
    """The class that its features fit."""
    score: float
    """That class's share of the neighbours' vote, less its own class's. At most 1."""
    reasons: tuple[Reason, ...]


class Counterexamples(_Answer):
    rows: tuple[Counterexample, ...]
    """Worst first, up to the limit."""
    found: int


class Trust(_Answer):
    kept: float
    """The mean share of a point's true neighbours that lie near it in the picture."""
    chance: float
    """The same for points placed at random."""
    neighbours: int
    """How many true neighbours a point has."""
