"""What the evidence check says about a tree."""

from tacit_engine.model import Model


class SplitEvidence(Model):
    """How well the features alone predict one split, among the rows of its parent."""

    node: int
    """The id of the node whose split this judges."""
    attribute: str
    rows: int
    """The rows that the split's classes hold."""
    sampled: int
    """How many of them were scored."""
    score: float
    """The balanced accuracy of a vote of each row's nearest neighbours."""
    chance: float
    """The mean score of shuffled labels."""
    p_value: float
    supported: bool | None
    """Null for lassos that pass: drawn on a picture of the features, they would on noise too."""
    confused: tuple[tuple[int, ...], ...] = ()
    """Pairs of child ids that the data cannot tell apart."""
    note: str | None = None


class Evidence(Model):
    score: float | None
    """The balanced accuracy over the tree's leaves; null if some were drawn, which inflates it."""
    chance: float | None
    supported: bool | None
    """Whether every split is supported; null when none fails, but none or not all can be tested."""
    splits: tuple[SplitEvidence, ...]
    summary: str
    """One plain sentence. It names attributes but no classes, so it survives a rename."""
