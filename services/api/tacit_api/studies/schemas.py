from datetime import datetime
from typing import Annotated

from pydantic import Field

from tacit_api.schemas import Name, Reply
from tacit_engine.knowledge.bar_chart import SplitPlan
from tacit_engine.knowledge.bins import Level
from tacit_engine.knowledge.saved import SavedTree
from tacit_engine.knowledge.tree import Node
from tacit_engine.model import Model
from tacit_engine.tables.features import Scaling

Width = Annotated[int, Field(ge=2, le=64)]


class NewStudy(Model):
    name: Name | None = None
    """By default, the table's."""
    features: tuple[str, ...] | None = None
    """The columns or vectors to embed. By default, those that the table offers as features."""
    attributes: tuple[str, ...] | None = None
    """The columns that describe who a row is. By default, those offered as attributes."""
    scaling: Scaling = "standard"
    """`cosine` gives every row unit length, so that rows are compared by cosine distance."""
    width: Width = 32
    """The embedding's coordinates for the features. Each class adds one more."""


class Edit(Model):
    version: int
    """The study's version that the edit was made on. Any other than the latest is refused."""


class StudyEdit(Edit):
    name: Name | None = None
    features: tuple[str, ...] | None = None
    attributes: tuple[str, ...] | None = None
    scaling: Scaling | None = None
    width: Width | None = None
    tree: Node | None = None


class SplitEdit(Edit, SplitPlan):
    classes: tuple[tuple[int, ...], ...] | None = None
    """The bars of each class, in place of the bar chart's suggestion."""


class TreeEdit(Edit):
    saved: SavedTree


class NameEdit(Edit):
    name: Name | None
    """Null lets the class's conditions name it."""


class NodeOut(Reply):
    id: int
    parent: int | None
    name: str
    condition: str
    colour: int
    rows: int
    """The rows that meet its conditions."""
    left_out: int
    """Those of its rows that none of its children holds."""
    index: int | None
    """A class's number, from 1 in the tree's order. A node that has been split has none."""


class StudySummary(Reply):
    id: str
    table_id: str = Field(validation_alias="dataset_id")
    name: str
    updated_at: datetime


class StudyRow(StudySummary):
    version: int
    features: list[str]
    attributes: list[str]
    scaling: Scaling
    width: int
    tree: Node


class StudyOut(StudyRow):
    nodes: list[NodeOut] = Field(default_factory=list)
    """The tree's nodes, parents first."""


class LevelCount(Reply):
    value: Level
    count: int
