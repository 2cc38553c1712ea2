"""What the tree's pies show: each node's mean of each feature."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Doubles
from tacit_engine.knowledge.tree import Node, branches
from tacit_engine.model import Model
from tacit_engine.tables.columns import categories, column_of, column_type, numbers, seconds
from tacit_engine.wording import rounded

MAX_SLICES = 36
"""Thinner slices could not be told apart or pointed at."""


class Slice(Model):
    mean: str
    """The node's mean, in the feature's own units."""
    z: float
    """How far it lies above the whole table's mean, in standard deviations."""


class Pies(Model):
    features: tuple[str, ...]
    """The features that have a slice: all of them, or those on which the nodes differ most."""
    slices: dict[int, tuple[Slice, ...]]
    """By node id."""


def pies_of(table: pa.Table, features: Sequence[str], tree: Node) -> Pies:
    nodes = branches(tree, table)
    deepest = np.zeros(table.num_rows, np.intp)
    within = np.eye(len(nodes))
    position = {branch.node.id: index for index, branch in enumerate(nodes)}
    for index, branch in enumerate(nodes):
        deepest[branch.rows] = index
        within[index, [position[node.id] for node in branch.node.walk()]] = 1
    sizes = np.bincount(deepest, minlength=len(nodes))

    means, scores = np.zeros((2, len(features), len(nodes)))
    for index, name in enumerate(features):
        values = _values(column_of(table, name))
        missing = np.isnan(values)
        present = sizes - np.bincount(deepest[missing], minlength=len(nodes))
        if missing.all():
            means[index] = np.nan
            continue
        # In units of the largest value, no sum or square overflows.
        unit = 2.0 ** (np.frexp(max(np.nanmax(values), -np.nanmin(values)))[1] - 1)
        values = values / unit
        centre = values[~missing].mean() if missing.any() else values.mean()
        deviations = (
            np.nan_to_num(values - centre, copy=False) if missing.any() else values - centre
        )
        spread = np.sqrt(np.einsum("i,i", deviations, deviations) / present.sum())
        with np.errstate(invalid="ignore"):
            shift = within @ np.bincount(deepest, deviations, len(nodes)) / (within @ present)
            means[index], scores[index] = (centre + shift) * unit, np.nan_to_num(shift / spread)

    differences = (scores**2 @ (within @ sizes)).round(6)
    if differences.any():
        shown = np.sort(np.argsort(-differences, kind="stable")[:MAX_SLICES])
    else:
        shown = np.unique(np.linspace(0, len(features) - 1, MAX_SLICES).round().astype(int))
    texts = {index: _texts(table[features[index]], means[index]) for index in shown}
    return Pies(
        features=tuple(features[index] for index in shown),
        slices={
            node_id: tuple(Slice(mean=texts[i][at], z=round(scores[i, at], 3)) for i in shown)
            for node_id, at in position.items()
        },
    )


def _values(column: pa.ChunkedArray) -> Doubles:
    """Numbers as they are, dates as seconds, and a category as 1 for its commonest value."""
    match column_type(column):
        case "number":
            return numbers(column)
        case "date":
            return seconds(column)
    codes, _ = categories(column)
    return np.where(codes < 0, np.nan, codes == _commonest(column)[0])


def _commonest(column: pa.ChunkedArray) -> tuple[int, str]:
    codes, levels = categories(column)
    code = int(np.bincount(codes[codes >= 0], minlength=1).argmax())
    return code, levels[code] if levels else ""


def _texts(column: pa.ChunkedArray, means: Doubles) -> list[str]:
    kind = column_type(column)
    level = _commonest(column)[1] if kind == "category" else ""

    def text(mean: float) -> str:
        if kind == "date":
            return str(np.datetime64(round(mean), "s").astype("datetime64[D]"))
        return rounded(mean) if kind == "number" else f"{abs(mean):.0%} {level}"

    return ["no values" if np.isnan(mean) else text(mean) for mean in means]
