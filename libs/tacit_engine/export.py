"""A picture's points as people take them away: named, and joined to the table's rows."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.arrays import Floats, Rows
from tacit_engine.errors import InputError
from tacit_engine.knowledge.tree import Node, names_in
from tacit_engine.progress import Progress

_CELLS_AT_ONCE = 4_000_000


def labelled(points: pa.Table, tree: Node) -> pa.Table:
    """The points (row, node, x, y), with each one's class name as `label`."""
    names = names_in(tree)
    leaves = [node.id for node in tree.walk() if node.split is None]
    # Two classes may share a name, but a dictionary's values may not.
    name_of_leaf = pa.array([names[leaf] for leaf in leaves], pa.string()).dictionary_encode()
    leaf_of_point = pc.index_in(points["node"], pa.array(leaves, pa.int32()))
    return points.add_column(2, "label", name_of_leaf.take(leaf_of_point))


def export_tables(
    table: pa.Table,
    tree: Node,
    points: pa.Table,
    embedding: Floats,
    rows: Rows | None,
    progress: Progress,
) -> Iterator[pa.Table]:
    """Row, label, x, y, the table's columns and the embedding, a slice of `rows` at a time."""
    points = labelled(points, tree).drop_columns("node")
    wanted = np.arange(len(points))
    if rows is not None:
        wanted = np.flatnonzero(np.isin(points["row"].to_numpy(), rows))
    if len(wanted) == 0:
        raise InputError("None of those rows is in the picture, so there is nothing to export.")
    taken = set(table.column_names)
    names = [
        *(_unused(name, taken) for name in points.column_names),
        *table.column_names,
        *(_unused(f"embedding_{index}", taken) for index in range(embedding.shape[1])),
    ]
    step = _CELLS_AT_ONCE // len(names)
    for start in range(0, len(wanted), step):
        progress(start / len(wanted), "Writing rows")
        some = wanted[start : start + step]
        own = points.take(some)
        yield pa.table([*own.columns, *table.take(own["row"]).columns, *embedding[some].T], names)


def _unused(name: str, taken: set[str]) -> str:
    return _unused(f"tacit_{name}", taken) if name in taken else name
