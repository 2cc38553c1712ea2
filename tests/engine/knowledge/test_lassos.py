import numpy as np
import pytest

from tacit_engine.errors import InputError
from tacit_engine.knowledge.editing import delete_node, draw_class
from tacit_engine.knowledge.evidence import weigh_evidence
from tacit_engine.knowledge.tree import Node, label_rows, names_in
from tests.planted import by_codes, table_of

POINTS = np.random.default_rng(0).normal(size=(200, 2))
TABLE, FEATURES = table_of(POINTS, half=np.arange(200) // 100, side=1 * (POINTS[:, 1] > 0))
HALVES = by_codes(Node(), 0, "half")


def classes(tree):
    return {names_in(tree)[c.node.id]: c.rows.tolist() for c in label_rows(tree, TABLE).classes}


def test_a_lasso_across_classes_leaves_them_their_names_and_other_rows():
    tree = draw_class(HALVES, TABLE, np.arange(90, 120), "Middle")
    assert classes(Node.model_validate_json(tree.model_dump_json())) == {
        "half < 1": [*range(90)],
        "half ≥ 1": [*range(120, 200)],
        "Middle": [*range(90, 120)],
    }
    assert len({node.colour for node in tree.walk() if not node.split}) == 3
    assert (tree.has_lassos(), HALVES.has_lassos()) == (True, False)


def test_lassos_within_a_class_are_siblings_and_the_later_one_wins():
    tree = HALVES
    for rows in (range(10), range(20, 30), range(5, 25)):
        tree = draw_class(tree, TABLE, np.array(rows), None)
    assert list(classes(tree).items())[:4] == [
        ("half < 1, not lassoed", [*range(30, 100)]),
        ("half < 1, lasso 1", [*range(5)]),
        ("half < 1, lasso 2", [*range(25, 30)]),
        ("half < 1, lasso 3", [*range(5, 25)]),
    ]


def test_rows_that_left_the_study_stay_out():
    tree = draw_class(delete_node(HALVES, 2), TABLE, np.arange(90, 120), "Edge")
    assert classes(tree)["Edge"] == [*range(90, 100)]


@pytest.mark.parametrize(
    ("rows", "cause"), [(0, "at least one"), (100, "already"), (200, "already")]
)
def test_a_lasso_that_adds_nothing_is_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        draw_class(HALVES, TABLE, np.arange(rows), None)


def test_lassos_do_not_fit_another_table():
    with pytest.raises(InputError, match="drawn on another table"):
        label_rows(draw_class(Node(), TABLE, np.arange(9), None), TABLE.slice(1))


def test_a_lasso_can_fail_the_evidence_check_but_never_pass_it():
    def verdicts(rows):
        tree = draw_class(by_codes(Node(), 0, "side"), TABLE, rows, None)
        evidence = weigh_evidence(TABLE, FEATURES, "standard", tree, 0)
        return evidence.supported, {split.attribute: split.supported for split in evidence.splits}

    assert verdicts(np.flatnonzero(POINTS[:, 0] > 0.5)) == (None, {"lasso": None, "side": True})
    assert verdicts(np.arange(60)) == (False, {"lasso": False, "side": True})
