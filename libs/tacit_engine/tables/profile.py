"""A summary of each column, with the role that it is offered for."""

from typing import Literal, TypeAlias

from tacit_engine.model import Model
from tacit_engine.tables.columns import ColumnType

Role: TypeAlias = Literal["feature", "attribute", "identifier", "unused"]


class TopValue(Model):
    value: str
    count: int


class ColumnProfile(Model):
    name: str
    type: ColumnType
    missing: int
    distinct: int
    """How many different values there are, missing aside."""
    integer: bool = False
    """Whether this is a column of whole numbers."""
    minimum: float | None = None
    maximum: float | None = None
    mean: float | None = None
    median: float | None = None
    std: float | None = None
    earliest: str | None = None
    """A date column's first day, in ISO form."""
    latest: str | None = None
    top: tuple[TopValue, ...] = ()
    """The commonest values of a category or text column."""
    histogram: tuple[int, ...] = ()
    """Counts in equal steps from the lowest number or date to the highest."""
    role: Role = "unused"
    """The default offered to the user."""
