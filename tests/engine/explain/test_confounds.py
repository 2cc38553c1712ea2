import numpy as np
import pytest

from tacit_engine.explain.explanation import explain
from tacit_engine.knowledge.conditions import conditions_of
from tacit_engine.knowledge.tree import Node
from tests.planted import table_of


def confounds(points, in_a, **attributes):
    table, features = table_of(points, **attributes)
    conditions = conditions_of(table, Node(), list(attributes))
    a, b = np.flatnonzero(in_a), np.flatnonzero(~in_a)
    return explain(table, features, conditions, a, b, False, 0).confounds


@pytest.mark.parametrize(("cause", "low", "high"), [("income", 0, 0.3), ("kids", 0.9, 1)])
def test_holding_the_confound_equal_shows_whether_it_is_the_cause(cause, low, high):
    rng = np.random.default_rng(0)
    kids = rng.integers(0, 2, 1000)
    attributes = {"kids": kids, "income": rng.normal(-1.2 * kids), "luck": rng.random(1000)}
    points = rng.normal(size=(1000, 2)) + np.outer(2 * attributes[cause], [1, 0])
    (found,) = confounds(points, kids == 1, **attributes)
    assert (found.attribute, "lower income" in found.text) == ("income", True)
    assert low <= found.remaining <= high


@pytest.mark.parametrize("rows", [12, 40, 400])
def test_many_unrelated_attributes_yield_none(rows):
    rng = np.random.default_rng(rows)
    luck = {f"n{index}": rng.random(rows) for index in range(40)}
    luck |= {f"c{index}": rng.choice(list("abc"), rows) for index in range(10)}
    kids = np.arange(rows) % 2
    assert confounds(rng.normal(size=(rows, 2)), kids == 1, kids=kids, **luck) == ()
