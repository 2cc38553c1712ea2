from datetime import date

import numpy as np
import pyarrow as pa
import pytest
from scipy.stats import rankdata, zscore

from tacit_engine.errors import InputError
from tacit_engine.tables.features import MAX_LEVELS, MAX_Z_SCORE, feature_matrix

SCALINGS = ["standard", "log", "rank", "none"]


def matrix(scaling="standard", rows=None, **columns):
    table = pa.table(columns)
    rows = np.arange(table.num_rows) if rows is None else np.array(rows, np.int64)
    return feature_matrix(table, list(columns), rows, scaling)


def category(values):
    return pa.array(values, pa.string()).dictionary_encode()


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int64", "float32", "float64"])
def test_standard_scaling_gives_z_scores_of_the_chosen_rows(dtype):
    values = np.random.default_rng(0).integers(0, 200, (300, 700)).astype(dtype)
    rows = np.arange(0, 700, 2)
    found = matrix(rows=rows, **{f"c{index}": column for index, column in enumerate(values)})
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, zscore(values.T[rows].astype(float)), atol=1e-5)


def test_rank_scaling_gives_ties_their_mean_rank():
    values = [5, 1, 5, 900, 2, 5]
    np.testing.assert_allclose(matrix("rank", x=values)[:, 0], zscore(rankdata(values)), atol=1e-6)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_log_scaling_spaces_powers_evenly_and_keeps_zero_and_negatives_in_order(unit):
    steps = np.diff(matrix("log", x=unit * np.array([-10, 0, 1, 10, 100, 1000]))[:, 0])
    assert (steps > 0).all()
    assert steps[-1] == pytest.approx(steps[-2], rel=0.01)


@pytest.mark.parametrize("scaling", ["standard", "rank", "none"])
def test_an_offset_of_ten_million_changes_nothing(scaling):
    values = np.random.default_rng(0).normal(size=500)
    np.testing.assert_allclose(
        matrix(scaling, x=values + 1e7), matrix(scaling, x=values), atol=1e-6
    )


def test_a_missing_number_becomes_the_mean():
    assert matrix("none", x=[1, None, 5])[:, 0].tolist() == [-2, 0, 2]


@pytest.mark.parametrize("scaling", SCALINGS)
def test_constant_and_empty_columns_are_zero(scaling):
    found = matrix(
        scaling,
        constant=[0.1] * 3,
        empty=pa.array([None] * 3, pa.float64()),
        no_dates=pa.array([None] * 3, pa.date32()),
        one_level=category(["a"] * 3),
        no_level=category([None] * 3),
    )
    np.testing.assert_array_equal(found, np.zeros((3, 5)))


def test_one_odd_value_in_a_constant_column_is_capped():
    found = matrix(x=[0] * 9_999 + [1])
    assert found.max() == pytest.approx(MAX_Z_SCORE, abs=0.02)
    assert found.mean() == pytest.approx(0, abs=1e-6)


def test_huge_values_are_scaled_or_refused():
    values = [1e200, 2e200, 3e200]
    np.testing.assert_allclose(matrix(x=values)[:, 0], zscore([1, 2, 3]), atol=1e-6)
    with pytest.raises(InputError, match="another scaling"):
        matrix("none", x=values)


@pytest.mark.parametrize("kind", [pa.date32(), pa.timestamp("us")])
def test_dates_count_days(kind):
    days = pa.array([date(2020, 1, 1), None, date(2020, 1, 11)]).cast(kind)
    assert matrix("none", day=days)[:, 0].tolist() == [-5, 0, 5]


def test_categories_are_centred_indicators_after_the_numbers():
    found = matrix("none", kind=category(["b", "a", "a", "a", None]), x=[0, 0, 0, 0, 5])
    assert found.T.tolist() == [
        [-1, -1, -1, -1, 4],
        [-0.75, 0.25, 0.25, 0.25, 0],
        [0.75, -0.25, -0.25, -0.25, 0],
    ]


def test_rare_levels_are_pooled():
    found = matrix(kind=category([str(level) for level in range(5_000)] + ["common"] * 50))
    assert found.shape == (5_050, MAX_LEVELS)
    assert np.flatnonzero(found[:, 0] > 0).tolist() == list(range(5_000, 5_050))


def test_text_and_empty_choices_are_refused():
    with pytest.raises(InputError, match="“note” is free text"):
        matrix(note=["a", "b"])
    with pytest.raises(InputError, match="no rows"):
        matrix(rows=[], x=[1])
    with pytest.raises(InputError, match="no features"):
        matrix()
