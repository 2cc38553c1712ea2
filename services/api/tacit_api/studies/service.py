from collections.abc import Sequence
from itertools import count
from typing import cast

import pyarrow as pa

from tacit_api.dependencies import Caller
from tacit_api.problems import STALE, conflict
from tacit_api.studies.schemas import NewStudy, NodeOut, SplitEdit, StudyEdit, StudyOut
from tacit_api.tables.service import columns_for, current_reading, data_of
from tacit_engine.knowledge.bar_chart import BarChart, SplitPlan, bar_chart
from tacit_engine.knowledge.editing import split_node
from tacit_engine.knowledge.tree import (
    Node,
    branches,
    checked,
    conditions_in,
    names_in,
    rows_reaching,
)
from tacit_engine.tables.columns import column_of
from tacit_engine.tables.features import Scaling, check_features
from tacit_engine.tables.vectors import spelled_out
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.studies import Study

_MAX_SPARE_NUMBERS = 30
"""Up to this many measurements that are not embedded are offered as attributes."""


def create(me: Caller, dataset: Dataset, wanted: NewStudy) -> StudyOut:
    table = data_of(me, dataset)
    if current_reading(me, dataset):
        raise conflict(f"“{dataset.name}” is being read again. Wait for its job to end.")
    named = set(spelled_out([*(wanted.features or ()), *(wanted.attributes or ())], table))
    spare = [name for name in columns_for(dataset, "feature") if name not in named]
    features = spare if wanted.features is None else wanted.features
    attributes: Sequence[str] | None = wanted.attributes
    if attributes is None:
        attributes = [name for name in columns_for(dataset, "attribute") if name not in named]
        if wanted.features is not None and len(spare) <= _MAX_SPARE_NUMBERS:
            attributes += spare
    study = Study(
        project_id=dataset.project_id,
        dataset=dataset,
        name=wanted.name or dataset.name,
        scaling=wanted.scaling,
        width=wanted.width,
    )
    _choose_columns(study, table, features, attributes)
    me.db.add(study)
    return save(me, study, Node())


def for_editing(me: Caller, study_id: str, version: int) -> Study:
    study = me.find(Study, study_id, "editor")
    if study.version != version:
        raise conflict(STALE)
    return study


def change(me: Caller, study: Study, edit: StudyEdit) -> StudyOut:
    study.name = edit.name or study.name
    study.scaling = edit.scaling or study.scaling
    study.width = edit.width or study.width
    _choose_columns(
        study,
        data_of(me, study.dataset),
        study.features if edit.features is None else edit.features,
        study.attributes if edit.attributes is None else edit.attributes,
    )
    return save(me, study, checked(edit.tree or tree_of(study)))


def chart(me: Caller, study: Study, node_id: int, plan: SplitPlan) -> BarChart:
    table = data_of(me, study.dataset)
    return bar_chart(table, rows_reaching(tree_of(study), table, node_id), plan, study.attributes)


def split(me: Caller, study: Study, node_id: int, edit: SplitEdit) -> StudyOut:
    bars = chart(me, study, node_id, edit)
    classes = bars.classes if edit.classes is None else edit.classes
    return save(me, study, split_node(tree_of(study), node_id, edit.attribute, bars.bins, classes))


def tree_of(study: Study) -> Node:
    return Node.model_validate(study.tree)


def save(me: Caller, study: Study, tree: Node) -> StudyOut:
    study.tree = tree.model_dump(mode="json")
    me.db.flush()
    return describe(me, study)


def describe(me: Caller, study: Study) -> StudyOut:
    """Count the rows of each node, which also proves that the tree fits the table."""
    described = StudyOut.model_validate(study)
    tree = described.tree
    names, conditions, indexes = names_in(tree), conditions_in(tree), count(1)
    every = branches(tree, data_of(me, study.dataset))
    sizes = {branch.node.id: len(branch.rows) for branch in every}
    for branch in every:
        node, rows = branch.node, len(branch.rows)
        described.nodes.append(
            NodeOut(
                id=node.id,
                parent=branch.parent.node.id if branch.parent else None,
                name=names[node.id],
                condition=conditions[node.id],
                colour=node.colour,
                rows=rows,
                left_out=rows - sum(sizes[child.id] for child in node.children)
                if node.split
                else 0,
                index=None if node.split else next(indexes),
            )
        )
    return described


def _choose_columns(
    study: Study, table: pa.Table, features: Sequence[str], attributes: Sequence[str]
) -> None:
    study.features, study.attributes = spelled_out(features, table), spelled_out(attributes, table)
    check_features(table, study.features, cast("Scaling", study.scaling))
    for name in study.attributes:
        column_of(table, name)
