"""The knowledge tree: which rows belong to which class.

A node's split deals the bars of one attribute, or some lassos, out to its children. Only leaves are
classes. Rows in a bar that no child holds are left out of the study.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
from pydantic import Field, model_validator

from tacit_engine.arrays import Codes, Rows
from tacit_engine.errors import InputError
from tacit_engine.knowledge.bins import Intervals, Levels
from tacit_engine.knowledge.lassos import REST, Lassos
from tacit_engine.model import Model
from tacit_engine.tables.columns import column_of

MAX_CLASSES = 200
MAX_DEPTH = 32
ROOT_NAME = "All rows"


class Split(Model):
    attribute: str
    bins: Intervals | Levels | Lassos = Field(discriminator="kind")
    children: tuple[Node, ...]

    @model_validator(mode="after")
    def _each_bar_has_one_class(self) -> Self:
        bars = [bar for child in self.children for bar in child.bars]
        if len(set(bars)) < len(bars):
            raise ValueError("a bar can belong to only one class")
        if not all(0 <= bar <= self._last_bar for bar in bars):
            raise ValueError(f"bars are numbered from 0 to {self._last_bar}")
        if not all(child.bars for child in self.children):
            raise ValueError("every class needs at least one bar")
        return self

    @property
    def is_drawn(self) -> bool:
        return isinstance(self.bins, Lassos)

    @property
    def rest(self) -> Node | None:
        """In a drawn split, the child with the rows that no lasso holds."""
        return next((c for c in self.children if self.is_drawn and REST in c.bars), None)

    @property
    def _last_bar(self) -> int:
        return self.bins.last_bar if isinstance(self.bins, Lassos) else self.bins.missing_bar

    def children_of(self, table: pa.Table, rows: Rows) -> Codes:
        """Each row's position in `children`, or -1 where no child holds its bar."""
        child_of_bar = np.full(self._last_bar + 1, -1, dtype=np.int32)
        for position, child in enumerate(self.children):
            child_of_bar[list(child.bars)] = position
        if isinstance(self.bins, Lassos):
            return child_of_bar[self.bins.codes(table)[rows]]
        return child_of_bar[self.bins.codes(column_of(table, self.attribute, rows))]


class Node(Model):
    id: int = Field(0, ge=0, lt=2**31)
    """Stays the same through edits. The root is 0."""
    name: str | None = Field(None, min_length=1, max_length=200)
    """The user's own name; without one, a class is named by its conditions."""
    colour: int = Field(0, ge=0, lt=2**31)
    """A slot in the class palette."""
    bars: tuple[int, ...] = ()
    """The bars of the parent's split that this node holds."""
    split: Split | None = None

    @property
    def children(self) -> tuple[Node, ...]:
        return self.split.children if self.split else ()

    def walk(self) -> Iterator[Node]:
        """This node and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def depth(self) -> int:
        return max((1 + child.depth() for child in self.children), default=0)

    def has_lassos(self) -> bool:
        """Whether some class is a set of rows, which ties the tree to one table."""
        return any(node.split and node.split.is_drawn for node in self.walk())

    def find(self, node_id: int) -> Node:
        for node in self.walk():
            if node.id == node_id:
                return node
        raise InputError(f"The tree has no class {node_id}. It may have been deleted.")


def checked(tree: Node) -> Node:
    """The tree, if it keeps the rules that span more than one split."""
    nodes = list(tree.walk())
    if tree.id != 0 or len({node.id for node in nodes}) < len(nodes):
        raise InputError("Every node of a tree needs its own id, and the root's is 0.")
    if (classes := sum(node.split is None for node in nodes)) > MAX_CLASSES:
        raise InputError(f"That makes {classes} classes, and a tree holds at most {MAX_CLASSES}.")
    if tree.depth() > MAX_DEPTH:
        raise InputError(f"A tree can be at most {MAX_DEPTH} splits deep.")
    return tree


def conditions_in(tree: Node) -> dict[int, str]:
    """For each node id, what sets its rows apart from the parent's other rows."""
    conditions = {tree.id: ROOT_NAME}
    for split in (node.split for node in tree.walk() if node.split):
        conditions |= {c.id: split.bins.describe(split.attribute, c.bars) for c in split.children}
    return conditions


def names_in(tree: Node) -> dict[int, str]:
    """For each node id, the user's name, or else its parent's name and its own condition."""
    conditions = conditions_in(tree)
    names = {tree.id: tree.name or ROOT_NAME}
    prefixes = {tree.id: ""}
    for parent in tree.walk():
        prefix = prefixes[parent.id]
        for child in parent.children:
            names[child.id] = child.name or prefix + conditions[child.id]
            # Drawing a class leaves the names of the classes that it was taken from as they were.
            is_rest = parent.split and child is parent.split.rest and not child.name
            prefixes[child.id] = prefix if is_rest else f"{names[child.id]}, "
    return names


@dataclass(frozen=True)
class Branch:
    """A node, with the rows of a table that reach it."""

    node: Node
    parent: Branch | None
    rows: Rows


def branches(tree: Node, table: pa.Table) -> list[Branch]:
    """Every node with its rows, parents first."""

    def descend(branch: Branch) -> Iterator[Branch]:
        yield branch
        if split := branch.node.split:
            positions = split.children_of(table, branch.rows)
            for position, child in enumerate(split.children):
                yield from descend(Branch(child, branch, branch.rows[positions == position]))

    return list(descend(Branch(tree, None, np.arange(table.num_rows))))


def rows_reaching(tree: Node, table: pa.Table, node_id: int) -> Rows:
    node = tree.find(node_id)
    return next(branch.rows for branch in branches(tree, table) if branch.node is node)


@dataclass(frozen=True)
class Labelling:
    """The rows that a tree keeps, and their classes."""

    rows: Rows
    labels: Codes
    """For each of `rows`, an index into `classes`."""
    classes: list[Branch]
    """The leaves that have rows, in the tree's order."""


def label_rows(tree: Node, table: pa.Table) -> Labelling:
    classes = [b for b in branches(tree, table) if b.node.split is None and len(b.rows)]
    labels = np.full(table.num_rows, -1, dtype=np.int32)
    for label, branch in enumerate(classes):
        labels[branch.rows] = label
    rows = np.flatnonzero(labels >= 0)
    return Labelling(rows, labels[rows], classes)
