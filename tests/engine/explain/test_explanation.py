from datetime import date, timedelta

import numpy as np
import pyarrow as pa
import pytest

from tacit_engine.errors import InputError
from tacit_engine.explain.explanation import explain
from tacit_engine.knowledge.conditions import conditions_of
from tacit_engine.knowledge.tree import Node
from tacit_engine.tables.columns import numbers
from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.reading import read_table

PURCHASES = ["NumDealsPurchases", "NumWebPurchases", "NumStorePurchases", "NumWebVisitsMonth"]
ROWS = np.arange(400)
IN_A = ROWS < 100


def beside_noise(**columns):
    size = len(next(iter(columns.values())))
    noise = np.random.default_rng(0).normal(size=(4, size))
    return pa.table({f"noise {index}": line for index, line in enumerate(noise)} | columns)


def why(table, a=ROWS[IN_A], b=ROWS[~IN_A], against_rest=True):
    return explain(table, table.column_names, [], a, b, against_rest, seed=0)


def test_richer_customers_buy_more_wine_and_visit_the_site_less(data):
    table, _ = read_table(data / "tables/marketing_campaign.csv", ReadOptions())
    features = [name for name in table.column_names if name.startswith("Mnt")] + PURCHASES
    income = numbers(table["Income"])
    high, low = (
        np.flatnonzero(test(income, np.nanmedian(income))) for test in (np.greater, np.less)
    )
    conditions = conditions_of(table, Node(), ["Income", "Kidhome", "Education", "Year_Birth"])
    found = explain(table, features, conditions, high, low, False, 0)
    top = {factor.factor: factor for factor in found.embedding_factors[:3]}
    assert (top["MntWines"].direction, top["NumWebVisitsMonth"].direction) == (1, -1)
    assert top["MntWines"].a == np.median(numbers(table["MntWines"])[high])
    assert found.classification_factors[0].column == "Income"
    assert found.accuracy > 0.88


def test_two_small_continents_are_explained_and_both_are_named(data):
    table, _ = read_table(data / "tables/covid.csv", ReadOptions())
    features = [name for name in table.column_names if name.startswith("per_million")]
    continent = np.array(table["continent"].to_pylist())
    a, b = (np.flatnonzero(continent == name) for name in ("Oceania", "South America"))
    conditions = conditions_of(table, Node(), ["continent", "median_age", "gdp_per_capita"])
    found = explain(table, features, conditions, a, b, False, 0)
    assert found.embedding_factors[0].shap > 0.5
    assert found.embedding_factors[0].direction == -1
    assert {(factor.factor, factor.effect) for factor in found.classification_factors[:2]} == {
        ("continent = Oceania", 1),
        ("continent = South America", -1),
    }
    assert found.summary.startswith("A (all with continent = Oceania) differs from B (all with")


def test_a_planted_difference_leads_and_is_summed_up():
    table = beside_noise(meat=np.where(IN_A, 133, 445), kids=IN_A * 1)
    conditions = conditions_of(table, Node(), ["kids"])
    found = explain(table, table.column_names[:-1], conditions, ROWS[IN_A], ROWS[~IN_A], True, 0)
    top = found.embedding_factors[0]
    assert (top.factor, top.direction, top.effect, top.a, top.b) == ("meat", -1, -1, 133, 445)
    assert (found.rows_a, found.rows_b, found.accuracy) == (100, 300, 1)
    assert found.summary == (
        "The selection (all with kids = 1) differs from the rest "
        "mainly by lower meat (median 133 against 445)."
    )


@pytest.mark.parametrize(
    ("column", "direction", "difference"),
    [
        (
            pa.array(np.where(IN_A, "PhD", np.where(ROWS % 2, "BA", "MA"))).dictionary_encode(),
            1,
            "PhD: 100% against 0%",
        ),
        (
            [date(2020, 1, 1) + timedelta(0 if in_a else 31) for in_a in IN_A],
            -1,
            "median 2020-01-01 against 2020-02-01",
        ),
        (pa.array(ROWS, mask=IN_A), 0, "missing in 100% against 0%"),
        (np.where(ROWS < 40, 10, 0), 1, "mean 4 against 0"),
        (np.where(IN_A, 1e7 + 0.25, 1e7), 1, "median 10,000,000.25 against 10M"),
    ],
)
def test_each_kind_of_feature_is_described_in_its_own_terms(column, direction, difference):
    top = why(beside_noise(x=column)).embedding_factors[0]
    assert (top.factor, top.direction, top.difference) == ("x", direction, difference)


def test_a_difference_in_spread_is_not_called_higher_or_lower():
    signs = np.where(ROWS % 2, 1, -1)
    found = why(pa.table({"x": signs * np.where(IN_A, 5, 1)}))
    assert found.summary.endswith("mainly in x, though not by being higher or lower.")


def test_twin_columns_share_the_credit_and_a_constant_gets_none():
    table = pa.table({"x": IN_A * 1, "twin": IN_A * 2, "constant": np.full(400, 0.1)})
    first, second, constant = why(table).embedding_factors
    assert second.shap > 0.7 * first.shap
    assert (constant.shap, constant.direction, constant.effect) == (0, 0, 0)


def test_a_random_selection_is_not_given_reasons():
    found = why(beside_noise(x=ROWS % 2))
    assert found.accuracy == pytest.approx(0.5, abs=0.08)
    assert "can hardly be told" in found.summary


@pytest.mark.parametrize(
    ("a", "b", "sizes", "note"),
    [
        (ROWS[:100], ROWS[90:], (90, 300), "Left out 10 rows"),
        (ROWS[:100], ROWS, (100, 300), "A lies inside B"),
        (ROWS, ROWS[100:], (100, 300), "B lies inside A"),
        (ROWS[:1], ROWS[100:], (1, 300), "only 1 row in A"),
        (ROWS[:1], ROWS[-1:], (1, 1), "only 1 row in B"),
    ],
)
def test_awkward_lassos_give_a_result_and_a_note(a, b, sizes, note):
    found = why(pa.table({"x": IN_A * 1}), a, b, against_rest=False)
    assert (found.rows_a, found.rows_b) == sizes
    assert note in " ".join(found.notes)
    assert found.embedding_factors[0].shap > 0


@pytest.mark.parametrize(
    ("a", "b", "against_rest", "message"),
    [
        (ROWS[:0], ROWS, True, "selection is empty"),
        (ROWS, ROWS[:0], True, "holds every row"),
        (ROWS, ROWS[:0], False, "B is empty"),
        (ROWS[:5], ROWS[:5], False, "the same rows"),
    ],
)
def test_lassos_with_nothing_to_compare_say_what_to_change(a, b, against_rest, message):
    with pytest.raises(InputError, match=message):
        why(pa.table({"x": ROWS}), a, b, against_rest)


def test_a_large_selection_is_sampled_repeatably_and_says_so():
    rows = np.arange(30_000)
    table = beside_noise(x=rows)
    found = why(table, rows[:50], rows[50:])
    assert found.notes == ("Used a random 10,000 of the 29,950 rows of the rest.",)
    assert found.embedding_factors[0].factor == "x"
    assert found == why(table, rows[:50], rows[50:])


def test_text_is_refused_as_a_feature():
    with pytest.raises(InputError, match="“note” is free text"):
        why(pa.table({"note": ROWS.astype(str)}))
