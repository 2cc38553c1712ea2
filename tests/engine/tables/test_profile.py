from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.profile import HISTOGRAM_BARS, profile_table
from tacit_engine.tables.reading import read_table


def category(values):
    return pa.array(values).dictionary_encode()


def with_role(table, role):
    return [profile.name for profile in profile_table(table) if profile.role == role]


def test_number_statistics_equal_those_of_pandas():
    series = pd.Series([*np.random.default_rng(0).exponential(size=200), None])
    (found,) = profile_table(pa.table({"x": series}))
    assert (found.missing, found.distinct, found.integer) == (1, 200, False)
    assert [found.minimum, found.maximum, found.mean, found.median, found.std] == pytest.approx(
        series.agg(["min", "max", "mean", "median", "std"]).tolist()
    )
    assert list(found.histogram) == np.histogram(series.dropna(), HISTOGRAM_BARS)[0].tolist()


def test_dates_and_labels_are_summarised():
    days, kinds = profile_table(
        pa.table(
            {
                "day": [date(2021, 5, 1), None, date(2020, 1, 1), date(2020, 1, 1)],
                "kind": category(["b", "a", "a", None]),
            }
        )
    )
    assert (days.earliest, days.latest, days.histogram) == ("2020-01-01", "2021-05-01", (2, 1))
    assert [(top.value, top.count) for top in kinds.top] == [("a", 2), ("b", 1)]


def test_extreme_columns_have_finite_statistics():
    huge, zero = profile_table(pa.table({"huge": [1e308, 1.5e308], "zero": [0, 0]}))
    assert huge.mean == pytest.approx(1.25e308)
    assert (zero.std, zero.histogram) == (0, (2,))


def test_default_roles():
    rng = np.random.default_rng(0)
    table = pa.table(
        {
            "column 1": np.arange(40),
            "CustomerID": rng.permutation(40) * 7,
            "constant": [3] * 40,
            "empty": pa.nulls(40, pa.float64()),
            "code": [f"C{row}" for row in range(40)],
            "name": [f"Person {row}" for row in range(40)],
            "width": rng.normal(size=40),
            "paid": rng.integers(0, 900, 40),
            "label": rng.integers(0, 4, 40),
            "member": rng.integers(0, 2, 40),
            "city": category(["x", "y"] * 20),
        }
    )
    assert with_role(table, "feature") == ["width", "paid"]
    assert with_role(table, "attribute") == ["label", "member", "city"]
    assert with_role(table, "identifier") == ["name"]


def test_a_table_of_flags_or_of_categories_still_has_features():
    assert with_role(pa.table({"a": [0, 1, 1], "b": [1, 0, 1]}), "feature") == ["a", "b"]
    assert with_role(pa.table({"a": category(["x", "y", "y"])}), "feature") == ["a"]


def test_roles_in_the_papers_tables(data):
    covid, customers, libras = (
        read_table(data / f"tables/{name}.csv", ReadOptions())[0]
        for name in ("covid", "marketing_campaign", "libras")
    )
    assert with_role(covid, "identifier") == ["country"]
    assert with_role(covid, "attribute") == [
        "continent",
        "population",
        "median_age",
        "gdp_per_capita",
    ]
    assert with_role(customers, "identifier") == ["ID"]
    assert with_role(customers, "unused") == ["Z_CostContact", "Z_Revenue"]
    assert with_role(libras, "attribute") == ["class"]
    assert len(with_role(libras, "feature")) == 90
