"""Edits of a knowledge tree. Each returns a new tree and leaves the old one as it was."""

from collections.abc import Sequence
from itertools import count

import numpy as np
import pyarrow as pa
from pydantic import ValidationError

from tacit_engine.arrays import Rows
from tacit_engine.errors import InputError
from tacit_engine.knowledge.bins import Bins
from tacit_engine.knowledge.lassos import LASSO, MAX_LASSOS, REST, Lassos
from tacit_engine.knowledge.tree import Branch, Node, Split, branches, checked, label_rows
from tacit_engine.row_set import RowSet


def split_node(
    tree: Node, node_id: int, attribute: str, bins: Bins, classes: Sequence[Sequence[int]]
) -> Node:
    """Give a node one child per list of bars, in place of any children that it has.

    A child whose condition does not change keeps its name, colour and subclasses.
    """
    if not classes:
        raise InputError(f"No rows of this class have a value of “{attribute}” to split on.")
    old = tree.find(node_id).split
    same_cut = old and (old.attribute, old.bins) == (attribute, bins)
    wanted = [tuple(sorted(bars)) for bars in classes]
    kept = {c.bars: c for c in old.children if c.bars in wanted} if old and same_cut else {}

    staying = [*_changed(tree, node_id, split=None).walk()]
    staying += [node for child in kept.values() for node in child.walk()]
    taken = {node.colour for node in staying if node.split is None and node.id != node_id}
    colours = (colour for colour in count() if colour not in taken)
    ids = count(max(node.id for node in tree.walk()) + 1)
    children = tuple(
        kept.get(bars) or Node(id=next(ids), colour=next(colours), bars=bars) for bars in wanted
    )
    try:
        split = Split(attribute=attribute, bins=bins, children=children)
    except ValidationError as error:
        raise InputError(f"That is not a split: {error.errors()[0]['ctx']['error']}.") from None
    return checked(_changed(tree, node_id, split=split))


def draw_class(tree: Node, table: pa.Table, rows: Rows, name: str | None) -> Node:
    """Take rows out of their classes, and make them a class with the tree's highest id.

    It goes under the deepest node that holds them all. That node's classes keep their other rows.
    """
    shown = label_rows(tree, table).rows
    rows = shown[np.isin(shown, rows, kind="table")]
    if len(rows) == 0:
        raise InputError("None of those rows is in the study. Lasso at least one point.")
    holder = [b for b in branches(tree, table) if np.isin(rows, b.rows, kind="table").all()][-1]
    if len(rows) == np.isin(holder.rows, shown, kind="table").sum():
        raise InputError("Those rows already are a node of the tree. Rename it, or select others.")
    node, new_id = _host(holder), max(node.id for node in tree.walk()) + 1
    if node.split and isinstance(node.split.bins, Lassos):
        earlier, children = node.split.bins.lassos, node.children
    else:
        earlier, children = (
            (),
            (Node(id=new_id, colour=node.colour, bars=(REST,), split=node.split),),
        )
    if len(earlier) == MAX_LASSOS:
        raise InputError(f"A split holds at most {MAX_LASSOS} lassos. Merge it, and start again.")

    taken = {each.colour for each in tree.walk() if each.split is None}
    bins = Lassos(table_rows=table.num_rows, lassos=(*earlier, RowSet.of(rows)))
    colour = next(colour for colour in count() if colour not in taken)
    drawn = Node(id=new_id + 1, name=name, colour=colour, bars=(bins.last_bar,))
    split = Split(attribute=LASSO, bins=bins, children=(*children, drawn))
    return checked(_changed(tree, node.id, split=split))


def _host(holder: Branch) -> Node:
    """A lasso among the rows that earlier ones left over becomes their sibling."""
    parent = holder.parent.node if holder.parent else None
    return parent if parent and parent.split and parent.split.rest is holder.node else holder.node


def merge_node(tree: Node, node_id: int) -> Node:
    """Make a node one class again, with all the rows that reach it."""
    merged = _changed(tree, node_id, split=None)
    taken = {node.colour for node in merged.walk() if node.split is None and node.id != node_id}
    preferred = [tree.find(node_id).colour, *range(len(taken) + 1)]
    return _changed(merged, node_id, colour=next(c for c in preferred if c not in taken))


def delete_node(tree: Node, node_id: int) -> Node:
    """Remove a class and its subclasses. Their rows leave the study."""
    node = tree.find(node_id)
    if node is tree:
        raise InputError("The root holds the whole table and cannot be deleted.")
    parent = next(each for each in tree.walk() if node in each.children)
    assert parent.split
    children = tuple(child for child in parent.children if child is not node)
    if not children and parent is not tree:
        return delete_node(tree, parent.id)
    return _changed(tree, parent.id, split=parent.split.model_copy(update={"children": children}))


def rename_node(tree: Node, node_id: int, name: str | None) -> Node:
    """Name a class. A blank name lets its conditions name it again."""
    return _changed(tree, node_id, name=(name or "").strip() or None)


def undecorated(tree: Node) -> Node:
    """The tree without names and colours, which no result depends on."""
    split = tree.split and tree.split.model_copy(
        update={"children": tuple(map(undecorated, tree.children))}
    )
    return Node(id=tree.id, bars=tree.bars, split=split)


def _changed(tree: Node, node_id: int, **changes: object) -> Node:
    target = tree.find(node_id)

    def rebuild(node: Node) -> Node:
        if node is target:
            return node.model_copy(update=changes)
        if node.split is None:
            return node
        split = node.split.model_copy(update={"children": tuple(map(rebuild, node.children))})
        return node.model_copy(update={"split": split})

    return rebuild(tree)
