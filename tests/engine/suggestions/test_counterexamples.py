import numpy as np
import pytest
from sklearn.datasets import load_digits

from tacit_engine.knowledge.evidence import weigh_evidence
from tacit_engine.knowledge.tree import Node, label_rows
from tacit_engine.suggestions.counterexamples import find_counterexamples
from tacit_engine.suggestions.space import Neighbourhoods
from tests.planted import by_codes, table_of

TWO = by_codes(Node(), 0, "kind")


def counterexamples(table, features, tree, limit=1000):
    space = Neighbourhoods.of(table, features, "standard", label_rows(tree, table).rows, 0)
    evidence = weigh_evidence(table, features, "standard", tree, 0)
    return find_counterexamples(table, features, tree, evidence, lambda: space, limit, 0)


def two_kinds(rows=300):
    """They differ only in the second feature."""
    rng = np.random.default_rng(0)
    kind = np.arange(rows) % 2
    return rng.normal(size=(rows, 3)) + np.outer(kind, [0, 12, 0]), kind


def test_swapped_digits_rank_at_the_top_with_their_true_class():
    points, truth = load_digits(return_X_y=True)
    rng = np.random.default_rng(0)
    swapped = rng.choice(len(truth), len(truth) // 50, replace=False)
    digit = truth.copy()
    digit[swapped] = (digit[swapped] + rng.integers(1, 10, len(swapped))) % 10
    found = counterexamples(*table_of(points, digit=digit), by_codes(Node(), 0, "digit", 10)).rows
    top = {each.row: each.fits - 1 for each in found[: len(truth) // 25]}
    assert np.mean([top.get(row) == truth[row] for row in swapped]) >= 0.9
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)


def test_the_reason_is_the_feature_that_parts_the_classes():
    points, kind = two_kinds()
    kind[[10, 21]] ^= 1
    found = counterexamples(*table_of(points, kind=kind), TWO).rows
    assert {(e.row, e.node, e.fits, e.reasons[0].feature) for e in found} == {
        (10, 2, 1, "x1"),
        (21, 1, 2, "x1"),
    }
    few = counterexamples(*table_of(points, kind=kind), TWO, limit=1)
    assert (len(few.rows), few.found) == (1, 2)


def test_copies_of_a_wrong_row_do_not_vouch_for_it():
    points, kind = two_kinds()
    kind[10] ^= 1
    rows = [*range(300), *[10] * 20]
    found = counterexamples(*table_of(points[rows], kind=kind[rows]), TWO).rows
    assert sorted(each.row for each in found) == [10, *range(300, 320)]


@pytest.mark.parametrize("seed", range(5))
def test_noise_has_no_rule_to_break(seed):
    rng = np.random.default_rng(seed)
    found = counterexamples(*table_of(rng.normal(size=(300, 3)), kind=rng.integers(0, 2, 300)), TWO)
    assert (found.rows, found.found) == ((), 0)


def test_a_coin_flip_under_a_true_split_adds_none_and_hides_none():
    points, kind = two_kinds()
    kind[[10, 21]] ^= 1
    table, features = table_of(points, kind=kind, coin=np.random.default_rng(1).integers(0, 2, 300))
    found = counterexamples(table, features, by_codes(by_codes(TWO, 1, "coin"), 2, "coin")).rows
    assert sorted(each.row for each in found) == [10, 21]
