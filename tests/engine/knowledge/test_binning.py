import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tacit_engine.errors import InputError
from tacit_engine.knowledge.binning import Binning, choose_bins, ranked_levels
from tacit_engine.knowledge.bins import Intervals, Levels
from tests.people import people_arrow, people_frame


def column(values, kind=None):
    return pa.chunked_array([pa.array(values, kind)])


def test_intervals_hold_their_lower_edge_and_missing_values_come_last():
    bins = Intervals(edges=(0, 51_000))
    assert bins.codes(column([-1, 0, 50_999, 51_000, None])).tolist() == [0, 1, 1, 2, 3]
    assert bins.labels() == ["< 0", "0 – 51k", "≥ 51k", "missing"]


def test_single_precision_values_are_binned_as_they_are_written():
    values = column([0.6, 0.7, 0.8], pa.float32())
    assert Intervals(edges=(0.7, 1e300)).codes(values).tolist() == [0, 1, 1]
    assert choose_bins(values, Binning()).labels()[:3] == ["0.6", "0.7", "0.8"]


@pytest.mark.parametrize(
    ("bars", "text"),
    [
        ([0, 1], "x < 2"),
        ([2, 1], "1 ≤ x < 3"),
        ([0, 3, 4], "x < 1, x ≥ 3 or missing"),
        ([0, 1, 2, 3], "x present"),
        ([4], "x missing"),
    ],
)
def test_neighbouring_intervals_are_described_as_one(bars, text):
    assert Intervals(edges=(1, 2, 3)).describe("x", bars) == text


def test_unlisted_levels_share_a_bar():
    bins = Levels(values=("b", "a"))
    assert bins.codes(column(["a", "b", "c", None])).tolist() == [1, 0, 2, 3]
    assert bins.describe("x", [2, 0]) == "x = b or other"


@pytest.mark.parametrize(
    ("part", "first"), [("year", "2019"), ("month", "Jan"), ("weekday", "Mon")]
)
def test_date_parts_match_pandas(part, first):
    dates = people_arrow()["joined"]
    bins = choose_bins(dates, Binning(method=part))
    expected = getattr(people_frame().joined.dt, part.replace("weekday", "day_of_week"))
    assert np.array(bins.values)[bins.codes(dates)].tolist() == expected.tolist()
    assert bins.labels()[0] == first


def test_round_edges_ignore_an_outlier():
    bins = choose_bins(column([*range(1_000, 100_000, 100), 666_666]), Binning())
    # They end at Tukey's upper fence, 75k + 1.5 × 50k.
    assert bins.edges == tuple(range(20_000, 150_000, 20_000))


def test_equal_and_quantile_bins_match_pandas():
    values = np.random.default_rng(0).lognormal(size=1000)
    equal = choose_bins(column(values), Binning(method="equal", count=4))
    assert equal.edges == pytest.approx(pd.cut(values, 4, retbins=True)[1][1:-1], rel=0.01)
    quantile = choose_bins(column(values), Binning(method="quantile", count=4))
    assert (quantile.codes(column(values)) == pd.qcut(values, 4).codes).all()


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.none(), min_size=1),
    st.sampled_from(["round", "equal", "quantile"]),
    st.integers(2, 100),
)
@example([-1.7e308, 1.7e308], "round", 10)
@example([-1.7e308, 1.7e308], "equal", 10)
@example([1.6e308, 1.7e308], "quantile", 2)
@example([0, 5e-324], "round", 10)
@example([0, 5e-324], "equal", 10)
@example([1, 1 + 2e-16], "round", 100)
def test_any_numbers_fall_between_their_edges(values, method, count):
    numbers = column(values, pa.float64())
    bins = choose_bins(numbers, Binning(method=method, count=count))
    bounds = [-np.inf, *bins.edges, np.inf]
    for value, bar in zip(values, bins.codes(numbers), strict=True):
        assert bar == bins.missing_bar if value is None else bounds[bar] <= value < bounds[bar + 1]
    assert len(bins.labels()) == bins.missing_bar + 1


def test_levels_are_ranked_by_count_and_both_zeros_are_one():
    assert ranked_levels(column([2.0, 0.0, -0.0, None, 1.0])) == [(0, 2), (1, 1), (2, 1)]


@pytest.mark.parametrize(
    ("name", "method", "message"),
    [
        ("town", "round", "number column"),
        ("kids", "year", "date column"),
        ("kids", "edges", "edge"),
    ],
)
def test_a_method_that_does_not_fit_is_refused(name, method, message):
    with pytest.raises(InputError, match=message):
        choose_bins(people_arrow()[name], Binning(method=method))
