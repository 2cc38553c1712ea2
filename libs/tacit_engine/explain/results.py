"""What the Pattern Explainer says about two groups of rows, A and B."""

from typing import Literal

from tacit_engine.knowledge.conditions import Condition
from tacit_engine.model import Model


class Factor(Model):
    factor: str
    """An embedding factor's column, or a classification factor's condition."""
    column: str
    shap: float
    """The mean absolute SHAP value, in log-odds."""
    direction: Literal[-1, 0, 1]
    """The sign of A's mean minus B's."""
    effect: float
    """Cliff's delta, from -1 to 1: P(a row of A > a row of B) - P(the reverse)."""
    a: float | None
    """A number's median in A; null for a date; otherwise the share that `difference` gives."""
    b: float | None
    difference: str
    """A against B in real units, such as “median 133 against 445”."""
    condition: Condition | None = None
    """Only classification factors have one."""


class Confound(Model):
    """An attribute, other than the one that sets A and B apart, in which they also differ."""

    attribute: str
    effect: float
    """Cliff's delta; for a category, the difference in its most telling level's share."""
    remaining: float | None
    """The share of the leading feature's effect that is left among rows alike in the attribute."""
    text: str


class Explanation(Model):
    embedding_factors: tuple[Factor, ...]
    """Why the groups lie apart: one factor per feature, best first."""
    classification_factors: tuple[Factor, ...]
    """Who the groups are: one factor per condition on the attributes, best first."""
    confounds: tuple[Confound, ...]
    """What else might explain the difference, strongest first."""
    rows_a: int
    rows_b: int
    summary: str
    notes: tuple[str, ...] = ()
    accuracy: float | None = None
    """The balanced accuracy with which the features tell A from B, on rows not fitted."""
