"""A knowledge tree as a file, which applies to any table that has the same attributes."""

from typing import Literal

import pyarrow as pa

from tacit_engine.errors import InputError
from tacit_engine.knowledge.tree import Node, checked
from tacit_engine.model import Model
from tacit_engine.tables.columns import ColumnType, column_type
from tacit_engine.tables.notes import all_quoted, quoted

_LABELS = {"category", "text"}
"""Which of the two a column is depends on how often its values repeat, so they count as one."""


class SavedTree(Model):
    format: Literal["tacit-tree/1"]
    attributes: dict[str, ColumnType]
    """The columns that the tree splits on, with the types that they had."""
    tree: Node


def saved(tree: Node, table: pa.Table) -> SavedTree:
    types = {name: column_type(table[name]) for name in _attributes(tree)}
    return SavedTree(format="tacit-tree/1", attributes=types, tree=tree)


def applied(file: SavedTree, table: pa.Table) -> Node:
    """The file's tree, if its conditions mean the same in this table."""
    names = _attributes(checked(file.tree))
    if absent := [name for name in names if name not in table.schema.names]:
        raise InputError(f"The tree splits on {all_quoted(absent)}, which this table lacks.")
    for name in names:
        before, now = file.attributes.get(name), column_type(table[name])
        if before != now and not {before, now} <= _LABELS:
            raise InputError(
                f"The tree splits on {quoted(name)} as {before or 'another type'}, but this table "
                f"has it as {now}. Read the table again with that type."
            )
    return file.tree


def _attributes(tree: Node) -> list[str]:
    if tree.has_lassos():
        raise InputError(
            "This tree has a class that was drawn with a lasso, and rows do not carry over to "
            "another table. Merge that split away first."
        )
    return list(dict.fromkeys(node.split.attribute for node in tree.walk() if node.split))
