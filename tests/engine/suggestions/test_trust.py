import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from tacit_engine.suggestions.space import Neighbourhoods
from tacit_engine.suggestions.trust import measure_trust
from tests.planted import table_of


def space_of(points, rows=None):
    rows = np.arange(len(points)) if rows is None else rows
    return Neighbourhoods.of(*table_of(points), "none", rows, seed=0)


def nearest(points, count):
    return NearestNeighbors(n_neighbors=count).fit(points).kneighbors(return_distance=False)


def test_neighbours_and_shares_agree_with_scikit_learn():
    points = np.random.default_rng(0).normal(size=(800, 4)).astype(np.float32)
    rows = np.arange(0, 800, 2)
    space, true, drawn = space_of(points, rows), nearest(points[rows], 15), points[rows, :2]
    assert np.array_equal(space.neighbouring_rows(), rows[true])
    shares = [np.isin(a, b).mean() for a, b in zip(true, nearest(drawn, 30), strict=True)]
    assert measure_trust(space, drawn, 0)[1] == pytest.approx(shares)


@pytest.mark.parametrize("rows", [500, 8000])
def test_misplaced_points_stand_out_and_a_random_picture_is_at_chance(rows):
    rng = np.random.default_rng(0)
    points = rng.random((rows, 2), np.float32)
    space, torn = space_of(points), points.copy()
    torn[:5] = (torn[:5] + 0.5) % 1
    _, kept = measure_trust(space, torn, 0)
    assert (kept[:5].max(), kept[5:].min() > 0.7) == (0, True)
    verdict, _ = measure_trust(space, rng.permutation(points), 0)
    assert verdict.kept == pytest.approx(verdict.chance, rel=0.2)


def test_a_row_s_copies_are_not_its_neighbours():
    points = np.tile(np.random.default_rng(0).random((60, 2), np.float32), (30, 1))
    space = space_of(points)
    assert np.array_equal(space.neighbouring_rows(), np.tile(nearest(points[:60], 15), (30, 1)))
    assert measure_trust(space, points, 0)[0].kept == 1


@pytest.mark.parametrize("rows", [1, 2, 3])
def test_too_few_points_get_a_message(rows):
    points = np.random.default_rng(0).random((rows, 2), np.float32)
    assert "too few" in measure_trust(space_of(points), points, 0)[0].summary
