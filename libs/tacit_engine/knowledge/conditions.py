"""The paper's classification factors: conditions on attributes that say who a selection is."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Codes, Mask, Rows
from tacit_engine.knowledge.binning import Binning, choose_bins
from tacit_engine.knowledge.bins import Bins
from tacit_engine.knowledge.lassos import Lassos
from tacit_engine.knowledge.tree import Node
from tacit_engine.model import Model
from tacit_engine.tables.columns import column_of


class Condition(Model):
    """True of the rows whose attribute falls in one of the bars."""

    attribute: str
    bins: Bins
    bars: tuple[int, ...]

    @cached_property
    def label(self) -> str:
        return self.bins.describe(self.attribute, self.bars)


def conditions_of(table: pa.Table, tree: Node, attributes: Sequence[str]) -> list[Condition]:
    """The cuts that the tree makes, then every default bar of every attribute."""
    splits = (node.split for node in tree.walk() if node.split)
    conditions = [
        Condition(attribute=split.attribute, bins=split.bins, bars=child.bars)
        for split in splits
        if not isinstance(split.bins, Lassos)
        for child in split.children
    ]
    for attribute in dict.fromkeys([*attributes, *(cut.attribute for cut in conditions)]):
        column = column_of(table, attribute)
        bins = choose_bins(column, Binning())
        filled = np.flatnonzero(np.bincount(bins.codes(column))).tolist()
        conditions += [Condition(attribute=attribute, bins=bins, bars=(bar,)) for bar in filled]
    by_label: dict[str, Condition] = {}
    for condition in conditions:
        by_label.setdefault(condition.label, condition)
    return list(by_label.values())


def condition_matrix(table: pa.Table, conditions: Sequence[Condition], rows: Rows) -> Mask:
    """Whether each condition holds for each row: rows × conditions."""
    codes: dict[tuple[str, Bins], Codes] = {}
    holds = np.empty((len(rows), len(conditions)), dtype=np.bool_, order="F")
    for index, condition in enumerate(conditions):
        key = condition.attribute, condition.bins
        if key not in codes:
            codes[key] = condition.bins.codes(column_of(table, condition.attribute, rows))
        in_condition = np.zeros(condition.bins.missing_bar + 1, dtype=np.bool_)
        in_condition[list(condition.bars)] = True
        holds[:, index] = in_condition[codes[key]]
    return holds
