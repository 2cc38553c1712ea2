import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacit_engine.errors import InputError
from tacit_engine.knowledge.bins import Intervals, Levels
from tacit_engine.knowledge.conditions import condition_matrix, conditions_of
from tacit_engine.knowledge.editing import delete_node, merge_node, rename_node, split_node
from tacit_engine.knowledge.pies import MAX_SLICES, pies_of
from tacit_engine.knowledge.tree import MAX_DEPTH, Node, branches, checked, label_rows, names_in
from tests.people import RICH, people_arrow, people_frame

FRAME, TABLE = people_frame(), people_arrow()
CUTS = {"income": (30_000, RICH), "kids": (1, 2), "meat": (45, 55)}
INCOME = Intervals(edges=(RICH,))


def two_levels():
    """1 is poor, with 3 (no kids) and 4 below it; 2 is rich."""
    tree = split_node(Node(), 0, "income", INCOME, [[0], [1]])
    return split_node(tree, 1, "kids", Levels(values=(0, 1, 2)), [[0], [1, 2]])


def rows_by_node(tree):
    return {branch.node.id: set(branch.rows) for branch in branches(tree, TABLE)}


def test_rows_get_the_class_whose_conditions_they_meet():
    labelling = label_rows(two_levels(), TABLE)
    kept = FRAME.dropna()
    assert labelling.rows.tolist() == kept.index.tolist()
    assert (labelling.labels == np.where(kept.income >= RICH, 2, kept.kids > 0)).all()


def test_a_class_is_named_by_its_path_until_it_is_renamed():
    assert names_in(two_levels())[4] == "income < 50k, kids = 1 or 2"
    renamed = rename_node(two_levels(), 1, " Poor ")
    assert names_in(renamed)[3] == "Poor, kids = 0"
    assert rename_node(renamed, 1, "  ") == two_levels()


def test_splitting_again_keeps_the_classes_that_did_not_change():
    tree = rename_node(two_levels(), 1, "Poor")
    again = split_node(tree, 0, "income", INCOME, [[0], [1, 2]])
    assert again.children[0] == tree.children[0]
    assert again.children[1].id not in {node.id for node in tree.walk()}


@given(st.data())
def test_any_edits_keep_the_tree_whole_and_move_only_their_own_rows(data):
    tree = Node()
    for _ in range(8):
        before = rows_by_node(tree)
        node = tree.find(data.draw(st.sampled_from(sorted(before))))
        shown = set(label_rows(tree, TABLE).rows)
        outside = shown - before[node.id]
        match data.draw(st.sampled_from(["split", "split", "merge", "delete"])):
            case "merge":
                tree, expected = merge_node(tree, node.id), outside | before[node.id]
            case "delete" if node.id:
                tree, expected = delete_node(tree, node.id), outside
            case _:
                name = data.draw(st.sampled_from(sorted(CUTS)))
                bars = data.draw(st.lists(st.integers(0, 2), min_size=1, unique=True))
                bins, classes = Intervals(edges=CUTS[name]), [[bar] for bar in bars]
                tree = split_node(merge_node(tree, node.id), node.id, name, bins, classes)
                cut = pd.cut(FRAME[name], [-np.inf, *CUTS[name], np.inf], right=False, labels=False)
                expected = outside | (before[node.id] & set(FRAME.index[cut.isin(bars)]))
        labelling = label_rows(checked(tree), TABLE)
        assert set(labelling.rows) == expected
        assert sum(len(branch.rows) for branch in labelling.classes) == len(expected)
        colours = [each.colour for each in tree.walk() if each.split is None]
        assert len(set(colours)) == len(colours)
        assert Node.model_validate_json(tree.model_dump_json()) == tree


@pytest.mark.parametrize(
    ("classes", "message"),
    [([[0], [0, 1]], "only one class"), ([[3]], "0 to 2"), ([[]], "one bar"), ([], "No rows")],
)
def test_a_wrong_split_is_refused(classes, message):
    with pytest.raises(InputError, match=message):
        split_node(Node(), 0, "income", INCOME, classes)


def test_limits_and_the_root_are_kept():
    with pytest.raises(InputError, match="cannot be deleted"):
        delete_node(two_levels(), 0)
    with pytest.raises(InputError, match="201 classes"):
        split_node(Node(), 0, "x", Intervals(edges=tuple(range(200))), [[b] for b in range(201)])
    tree = Node()
    for parent in range(MAX_DEPTH):
        tree = split_node(tree, parent, "income", INCOME, [[0]])
    with pytest.raises(InputError, match="deep"):
        split_node(tree, MAX_DEPTH, "income", INCOME, [[0]])


def test_conditions_start_with_the_trees_own_and_hold_where_pandas_says():
    conditions = conditions_of(TABLE, two_levels(), ["town"])
    labels = [condition.label for condition in conditions]
    assert labels[:2] == ["income < 50k", "income ≥ 50k"]
    assert len(set(labels)) == len(labels)
    rows = np.arange(0, 300, 5)
    holds = pd.DataFrame(condition_matrix(TABLE, conditions, rows), rows, labels)
    for label, expected in {
        "kids = 1 or 2": FRAME.kids > 0,
        "town = Graz": FRAME.town == "Graz",
        "income missing": FRAME.income.isna(),
        "20k ≤ income < 30k": FRAME.income.between(20_000, 29_999),
    }.items():
        assert (holds[label] == expected[rows]).all()


def test_pies_show_each_nodes_means():
    pies = pies_of(TABLE, ["wine", "income", "town", "joined"], two_levels())
    commonest = FRAME.town.mode()[0]
    for node, rows in rows_by_node(two_levels()).items():
        own = FRAME.loc[sorted(rows)]
        wine, income, town, joined = pies.slices[node]
        for piece, name in ((wine, "wine"), (income, "income")):
            z = (own[name].mean() - FRAME[name].mean()) / FRAME[name].std(ddof=0)
            assert piece.z == pytest.approx(z, abs=1e-3)
        assert float(wine.mean) == pytest.approx(own.wine.mean(), abs=0.5)
        assert town.mean == f"{(own.town == commonest).mean():.0%} {commonest}"
        assert joined.mean == str(own.joined.mean().date())


def test_a_wide_pie_keeps_the_features_that_differ_most():
    table = TABLE
    for index, noise in enumerate(np.random.default_rng(1).random((100, len(FRAME)))):
        table = table.append_column(f"noise{index}", [noise])
    pies = pies_of(table, [*table.column_names[-100:], "wine"], two_levels())
    assert (len(pies.features), pies.features[-1]) == (MAX_SLICES, "wine")


def test_an_empty_class_has_a_blank_pie():
    tree = split_node(Node(), 0, "income", Intervals(edges=(0,)), [[0], [1]])
    blank = pies_of(TABLE, ["wine"], tree).slices[1][0]
    assert (blank.mean, blank.z) == ("no values", 0)
