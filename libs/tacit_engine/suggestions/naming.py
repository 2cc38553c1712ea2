"""Name a group of rows by who it is and why it differs, or not at all if nothing stands out."""

from collections.abc import Sequence
from textwrap import shorten

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Mask, Rows
from tacit_engine.explain.ranks import beyond_chance, contrast
from tacit_engine.explain.variables import variables_of
from tacit_engine.knowledge.bins import Intervals
from tacit_engine.knowledge.conditions import Condition, condition_matrix
from tacit_engine.suggestions.space import some_of
from tacit_engine.tables.columns import column_type
from tacit_engine.tables.vectors import vectors_in

_CONDITIONS = 2
_TYPICAL_SHARE = 0.75
"""A condition names a group only if it holds for this much of it."""
_TELLING_EFFECT = 0.3
_COMPARED_ROWS = 250
_CENTRAL_SHARE = 0.25
_EXAMPLES = 3
_EXAMPLES_WIDTH = 36


class Namer:
    """Names groups within a sample of rows, against the rest of it."""

    def __init__(
        self,
        table: pa.Table,
        features: Sequence[str],
        conditions: Sequence[Condition],
        rows: Rows,
        rng: np.random.Generator,
    ) -> None:
        self._conditions = [*conditions, *_thresholds(conditions)]
        self._holds = condition_matrix(table, self._conditions, rows)
        self._variables = variables_of(table, features, rows, np.arange(len(rows)) == 0)
        self._rng = rng
        coordinates = [name for names in vectors_in(table).values() for name in names]
        self._is_coordinate = np.isin(features, coordinates)[self._variables.owners]
        texts = (column for column in table.columns if column_type(column) == "text")
        self._texts = next((column.take(rows) for column in texts), None)

    def who(self, group: Mask, among: Mask) -> list[str]:
        """The conditions that, one after the other, best set the group apart within `among`."""
        chosen: dict[str, str] = {}
        while len(chosen) < _CONDITIONS and self._conditions and (among & ~group).any():
            inside, outside = self._holds[among & group], self._holds[among & ~group]
            gaps = inside.mean(axis=0) - outside.mean(axis=0)
            telling = (
                (inside.mean(axis=0) >= _TYPICAL_SHARE)
                & (gaps >= _TELLING_EFFECT)
                & beyond_chance(gaps, len(inside), len(outside))
                & [condition.attribute not in chosen for condition in self._conditions]
            )
            if not telling.any():
                break
            best = int(np.where(telling, gaps, 0).argmax())
            chosen[self._conditions[best].attribute] = self._conditions[best].label
            among = among & self._holds[:, best]
        return list(chosen.values())

    def why(self, group: Mask) -> str:
        """The feature with the largest effect size, as in “high MntWines”.

        A vector's coordinate tells a reader nothing, so typical rows' texts stand in for one.
        """
        a, b = (np.flatnonzero(side) for side in (group, ~group))
        a, b = (side[some_of(len(side), self._rng, _COMPARED_ROWS)] for side in (a, b))
        values = self._variables.values.take(np.concatenate([a, b]), axis=1)
        compared = contrast(values, np.arange(len(a) + len(b)) < len(a))
        effects = compared.effect * beyond_chance(
            compared.effect, *((1 - compared.missing) * (len(a), len(b))).T
        )
        # Of a category's levels that tell equally, name one that the group has.
        best = int((np.abs(effects) + 1e-9 * np.sign(effects)).argmax())
        if abs(effects[best]) < _TELLING_EFFECT:
            return ""
        feature, more = self._variables.features[self._variables.owners[best]], effects[best] > 0
        if self._is_coordinate[best] and (examples := self._examples(group)):
            return examples
        if feature.type == "category":
            return f"{feature.name} {'=' if more else '≠'} {feature.levels[best - feature.first]}"
        words = ("early", "late") if feature.type == "date" else ("low", "high")
        return f"{words[bool(more)]} {feature.name}"

    def _examples(self, group: Mask) -> str:
        """The first of the rows that point most the group's way. Among words, the commonest."""
        if self._texts is None:
            return ""
        members = np.nan_to_num(self._variables.values[np.ix_(self._is_coordinate, group)])
        members /= np.linalg.norm(members, axis=0).clip(np.finfo(float).tiny)
        likeness = members.mean(axis=1) @ members
        count = max(_EXAMPLES, round(_CENTRAL_SHARE * len(likeness)))
        central = np.flatnonzero(group)[np.sort(np.argsort(-likeness)[:count])]
        texts = self._texts.take(central).drop_null().unique()[:_EXAMPLES].to_pylist()
        return shorten(", ".join(texts), _EXAMPLES_WIDTH, placeholder="…")


def _thresholds(conditions: Sequence[Condition]) -> list[Condition]:
    """“Below” and “from” each edge, since a cluster seldom lies within one bar."""
    cuts = dict.fromkeys(
        (condition.attribute, edge)
        for condition in conditions
        if isinstance(condition.bins, Intervals)
        for edge in condition.bins.edges
    )
    return [
        Condition(attribute=attribute, bins=Intervals(edges=(edge,)), bars=(bar,))
        for attribute, edge in cuts
        for bar in (0, 1)
    ]
