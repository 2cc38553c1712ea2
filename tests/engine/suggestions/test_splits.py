import numpy as np
import pyarrow as pa
import pytest

from tacit_engine.knowledge.bar_chart import SplitPlan, bar_chart
from tacit_engine.knowledge.editing import split_node
from tacit_engine.knowledge.evidence import weigh_evidence
from tacit_engine.knowledge.tree import Node
from tacit_engine.suggestions.splits import suggest_splits
from tests.planted import table_of


def suggested(table, features):
    attributes = [name for name in table.column_names if name not in features]
    return suggest_splits(table, features, "standard", np.arange(len(table)), attributes, seed=0)


@pytest.fixture(scope="module")
def planted():
    """Age from 40 moves one feature a lot, and three of eight towns move another a little."""
    rng = np.random.default_rng(0)
    age, town = rng.uniform(18, 80, 600), rng.choice(list("abcdefgh"), 600)
    points = rng.normal(size=(600, 3))
    points[:, 0] += 5 * (age >= 40)
    points[:, 1] += 2.5 * np.isin(town, list("beg"))
    with_gaps = pa.array(age, mask=rng.random(600) < 0.1)
    return table_of(points, luck=rng.random(600), town=town, age=with_gaps)


def test_the_planted_cuts_come_in_order_and_nothing_else(planted):
    age, town = suggested(*planted).splits
    assert age.conditions == ("age < 40", "age ≥ 40")
    assert town.cut.classes == ((0, 2, 3, 5, 7), (1, 4, 6))


def test_a_suggestion_scores_what_the_evidence_check_gives_it(planted):
    table, features = planted
    for split in suggested(table, features).splits:
        plan = SplitPlan(attribute=split.cut.attribute, binning=split.cut.binning)
        bins = bar_chart(table, np.arange(len(table)), plan, []).bins
        tree = split_node(Node(), 0, plan.attribute, bins, split.cut.classes)
        evidence = weigh_evidence(table, features, "standard", tree, 0)
        assert split.score == pytest.approx(evidence.score, abs=0.002)


@pytest.mark.parametrize("seed", range(5))
def test_noise_yields_nothing_however_many_cuts_are_tried(seed):
    rng = np.random.default_rng(seed)
    numbers = {f"n{index}": rng.random(200) for index in range(20)}
    categories = {f"c{index}": rng.choice(list("abcdefghijklmnop"), 200) for index in range(5)}
    assert suggested(*table_of(rng.normal(size=(200, 4)), **numbers, **categories)).splits == ()


def test_an_attribute_that_few_rows_have_does_not_hide_the_others():
    rng = np.random.default_rng(0)
    sex, points = rng.choice(["f", "m"], 400), rng.normal(size=(400, 3))
    points[:, 0] += 1.5 * (sex == "f")
    remark = pa.array(rng.choice(list("abcdefghijklmnop"), 400), mask=np.arange(400) >= 30)
    found = suggested(*table_of(points, sex=sex, remark=remark)).splits
    assert [split.cut.attribute for split in found] == ["sex"]


def test_a_small_count_is_named_by_its_values():
    rng = np.random.default_rng(0)
    kids = rng.integers(0, 3, 300)
    points = rng.normal(size=(300, 2)) + 3 * (kids[:, None] > 0)
    (found,) = suggested(*table_of(points, kids=kids)).splits
    assert found.conditions == ("kids = 0", "kids = 1 or 2")


def test_copies_of_a_row_are_no_evidence():
    rng = np.random.default_rng(0)
    points, luck = rng.normal(size=(60, 3)).repeat(20, axis=0), rng.random(60).repeat(20)
    assert suggested(*table_of(points, luck=luck)).splits == ()


def test_a_class_needs_a_twentieth_of_the_rows():
    points = np.random.default_rng(0).normal(size=(400, 2))
    rare, common = (1 * (points[:, 0] > np.quantile(points[:, 0], q)) for q in (0.96, 0.94))
    found = suggested(*table_of(points, rare=rare, common=common)).splits
    assert [split.cut.attribute for split in found] == ["common"]


def test_a_large_table_is_sampled_and_features_are_not_tried():
    points = np.random.default_rng(0).normal(size=(6000, 2))
    table, features = table_of(points, side=1 * (points[:, 0] > 0))
    found = suggest_splits(table, features, "standard", np.arange(6000), ["x0", "side"], 0)
    assert [split.cut.attribute for split in found.splits] == ["side"]
    assert "x0" in found.notes[0]
    assert "2,500 of the 6,000" in found.notes[1]


@pytest.mark.parametrize("rows", [1, 19, 50])
def test_columns_and_tables_with_nothing_to_cut(rows):
    empty = pa.nulls(rows, pa.float64())
    table, features = table_of(np.ones((rows, 2)), empty=empty, serial=np.arange(rows))
    assert suggested(table, features).splits == ()
