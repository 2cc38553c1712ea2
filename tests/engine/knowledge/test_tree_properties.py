"""What holds for any tree that any series of edits can make."""

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacit_engine.errors import InputError
from tacit_engine.knowledge.bins import Intervals, Levels
from tacit_engine.knowledge.editing import delete_node, merge_node, rename_node, split_node
from tacit_engine.knowledge.saved import SavedTree, applied, saved
from tacit_engine.knowledge.tree import Node, checked, label_rows, names_in

SCHEMA = pa.schema({"age": pa.float64(), "town": pa.string()})
AGES, TOWNS = st.integers(0, 9).map(float), st.sampled_from("abcd")
ROWS = st.lists(
    st.fixed_dictionaries({"age": st.none() | AGES, "town": st.none() | TOWNS}), max_size=30
)
CUTS = st.one_of(
    st.sets(AGES, max_size=3).map(lambda edges: ("age", Intervals(edges=sorted(edges)))),
    st.sets(TOWNS, max_size=3).map(lambda values: ("town", Levels(values=sorted(values)))),
)


@st.composite
def trees(draw):
    tree = Node()
    for edit in draw(st.lists(st.sampled_from("ssssmdr"), max_size=8)):
        node = draw(st.sampled_from([each.id for each in tree.walk()]))
        if edit == "s":
            attribute, bins = draw(CUTS)
            # Bars dealt to class 3 are left out.
            owners = [0, *(draw(st.integers(0, 3)) for _ in range(bins.missing_bar))]
            classes = [[bar for bar, owner in enumerate(owners) if owner == c] for c in range(3)]
            tree = split_node(tree, node, attribute, bins, [*filter(None, classes)])
        elif edit == "m":
            tree = merge_node(tree, node)
        elif edit == "r":
            tree = rename_node(tree, node, draw(st.text(max_size=3)))
        elif node:
            tree = delete_node(tree, node)
    return tree


def leaf_of(row, node):
    """Walk one row down the tree, with no arrays."""
    if node.split is None:
        return node.id
    bins, value = node.split.bins, row[node.split.attribute]
    if value is None:
        bar = bins.missing_bar
    elif isinstance(bins, Intervals):
        bar = sum(edge <= value for edge in bins.edges)
    else:
        bar = [*bins.values, value].index(value)
    return next((leaf_of(row, child) for child in node.children if bar in child.bars), None)


def leaves(tree, rows):
    labelling = label_rows(tree, pa.Table.from_pylist(rows, SCHEMA))
    ids = [labelling.classes[label].node.id for label in labelling.labels]
    return [dict(zip(labelling.rows, ids, strict=True)).get(row) for row in range(len(rows))]


@given(trees(), ROWS)
def test_each_row_is_in_the_one_class_whose_conditions_it_meets(tree, rows):
    assert leaves(checked(tree), rows) == [leaf_of(row, tree) for row in rows]


@given(trees(), ROWS, st.data())
def test_deleting_a_class_moves_no_other_row(tree, rows, data):
    node = data.draw(st.sampled_from([*tree.walk()]))
    gone = {each.id for each in node.walk()} if node.id else set()
    after = delete_node(tree, node.id) if node.id else tree
    assert leaves(after, rows) == [None if id in gone else id for id in leaves(tree, rows)]


@given(trees())
def test_no_two_classes_share_a_colour(tree):
    colours = [node.colour for node in tree.walk() if node.split is None]
    assert len(set(colours)) == len(colours)


@given(trees(), ROWS)
def test_a_saved_tree_means_the_same_in_another_table(tree, rows):
    file = SavedTree.model_validate_json(saved(tree, SCHEMA.empty_table()).model_dump_json())
    again = applied(file, pa.Table.from_pylist(rows, SCHEMA))
    assert names_in(again) == names_in(tree)
    assert leaves(again, rows) == [leaf_of(row, tree) for row in rows]


@pytest.mark.parametrize(
    ("other", "cause"),
    [({"age": [1]}, "“town”, which this table lacks"), ({"town": [1]}, "has it as number")],
)
def test_a_saved_tree_is_refused_where_it_would_mean_something_else(other, cause):
    tree = split_node(Node(), 0, "town", Levels(values=("1",)), [[0], [1]])
    with pytest.raises(InputError, match=cause):
        applied(saved(tree, SCHEMA.empty_table()), pa.table(other))
