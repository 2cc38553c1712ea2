from datetime import date
from typing import get_args

import numpy as np
import pyarrow as pa
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import rankdata, skew, zscore

from tacit_engine.errors import InputError
from tacit_engine.tables.features import MAX_LEVELS, MAX_Z_SCORE, Scaling, feature_matrix

by_column = pytest.mark.parametrize("scaling", sorted({*get_args(Scaling)} - {"cosine"}))


def matrix(scaling="standard", rows=None, **columns):
    table = pa.table(columns)
    rows = np.arange(table.num_rows) if rows is None else np.array(rows, np.int64)
    return feature_matrix(table, table.column_names, rows, scaling)


def category(values):
    return pa.array(values, pa.string()).dictionary_encode()


def test_standard_scaling_gives_z_scores_across_blocks():
    values = np.random.default_rng(0).normal(50, np.arange(1, 41), (5000, 40))
    result = matrix(**{f"x{index}": column for index, column in enumerate(values.T)})
    assert result.dtype == np.float32
    np.testing.assert_allclose(result, zscore(values), atol=1e-4)


def test_only_the_given_rows_set_the_scale():
    np.testing.assert_allclose(matrix(rows=[0, 2], x=[1, 1000, 3]), [[-1], [1]])


def test_no_scaling_only_centres():
    np.testing.assert_allclose(matrix("none", x=[10, 20, 60]), [[-20], [-10], [30]])


def test_rank_scaling_gives_ties_their_mean_rank():
    values = [5, 1, 5, 900, 2, 5]
    np.testing.assert_allclose(matrix("rank", x=values)[:, 0], zscore(rankdata(values)), atol=1e-6)


def test_log_scaling_removes_skew_in_any_unit():
    values = np.random.default_rng(0).lognormal(0, 2, 2000)
    result = matrix("log", large=1e6 * values, small=1e-6 * values, negative=-values)
    assert abs(skew(result[:, 0])) < 0.5 < skew(values)
    np.testing.assert_allclose(result[:, 0], result[:, 1], atol=1e-5)
    np.testing.assert_allclose(result[:, 0], -result[:, 2], atol=1e-5)


@pytest.mark.parametrize("scaling", ["standard", "log", "rank"])
def test_the_largest_floats_do_not_overflow(scaling):
    values = np.array([-1.7, 0.001, 0.3, 1.7])
    np.testing.assert_allclose(matrix(scaling, x=values * 1e308), matrix(scaling, x=values), 1e-5)


@by_column
def test_a_missing_value_becomes_the_mean(scaling):
    result = matrix(scaling, x=[1, None, 2, 6])[:, 0]
    assert result[1] == pytest.approx(result[[0, 2, 3]].mean(), abs=1e-6)
    assert result[0] < result[2] < result[3]


@by_column
def test_constant_and_empty_columns_are_zero(scaling):
    result = matrix(
        scaling,
        constant=[0.1] * 3,
        zero=[0] * 3,
        empty=pa.nulls(3, pa.float64()),
        one_level=category(["a"] * 3),
        no_level=category([None] * 3),
    )
    np.testing.assert_array_equal(result, np.zeros((3, 5)))


@pytest.mark.parametrize("scaling", ["standard", "rank", "none"])
def test_a_large_offset_changes_nothing(scaling):
    values = np.random.default_rng(0).normal(size=500)
    np.testing.assert_allclose(
        matrix(scaling, x=values + 1e7), matrix(scaling, x=values), atol=1e-5
    )


def test_one_odd_value_cannot_outweigh_its_row():
    assert matrix(x=[0] * 9999 + [1]).max() == pytest.approx(MAX_Z_SCORE, abs=0.02)


def test_dates_are_days():
    days = [date(2020, 1, 1), date(2020, 1, 3), None, date(2020, 1, 11)]
    np.testing.assert_allclose(matrix("none", day=days)[:, 0], [-4, -2, 0, 6])
    np.testing.assert_array_equal(matrix("log", day=days), matrix("standard", day=days))


def test_levels_of_a_category_are_equally_far_apart():
    result = matrix(kind=category(["a", "b", "c", "a", None]))
    np.testing.assert_allclose(pdist(result[:3]), np.sqrt(2), rtol=1e-6)
    np.testing.assert_array_equal(result[0], result[3])
    assert not result[4].any()


def test_levels_outside_the_rows_take_no_coordinate():
    assert matrix(rows=[0, 2], kind=category(["a", "b", "c"])).shape == (2, 2)


def test_rare_levels_share_a_coordinate():
    result = matrix(kind=category([*map(str, range(5000)), "common", "common"]))
    assert result.shape[1] == len(np.unique(result, axis=0)) == MAX_LEVELS
    assert result[:, 0].argmax() == 5000


@pytest.mark.parametrize(
    ("features", "rows", "message"),
    [
        ([], [0], "at least one feature"),
        (["x"], [], "no rows to embed"),
        (["note"], [0], "“note” is free text"),
        (["y"], [0], "no column named “y”"),
        (["x"], [0, 1], "too large to embed unscaled"),
    ],
)
def test_unusable_input_is_refused(features, rows, message):
    table = pa.table({"x": [0, 1e200], "note": ["a", "b"]})
    with pytest.raises(InputError, match=message):
        feature_matrix(table, features, np.array(rows, np.int64), "none")
