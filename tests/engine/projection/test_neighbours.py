import numpy as np
import pytest
from scipy.spatial import KDTree

from tacit_engine.projection import neighbours
from tacit_engine.projection.neighbours import EXACT_POINTS, nearest_neighbours


def search(points, count=14):
    return nearest_neighbours(points.astype(np.float32), count, np.random.default_rng(0))


def recall(points):
    expected = KDTree(points).query(points[:500], 15)[1][:, 1:]
    return (search(points).indices[:500, :, None] == expected[:, None]).any(axis=2).mean()


@pytest.mark.parametrize(("rows", "width"), [(15, 1), (64, 3), (65, 7), (EXACT_POINTS, 42)])
def test_small_sets_are_searched_exactly(rows, width):
    points = np.random.default_rng(0).normal(size=(rows, width)).astype(np.float32)
    found = search(points)
    np.testing.assert_allclose(found.distances, KDTree(points).query(points, 15)[0][:, 1:], 1e-5)
    actual = np.linalg.norm(points[found.indices] - points[:, None], axis=2)
    np.testing.assert_allclose(found.distances, actual, rtol=1e-5)


def test_large_sets_are_searched_almost_exactly():
    assert recall(np.random.default_rng(0).normal(size=(20_000, 6))) > 0.97


def test_the_search_among_very_many_cells_is_itself_approximate(monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_POINTS", 320)
    assert recall(np.random.default_rng(0).normal(size=(80_000, 3))) > 0.97


def test_a_tight_cluster_far_from_the_origin_keeps_its_neighbours():
    points = 100 + 0.01 * np.random.default_rng(0).normal(size=(600, 5))
    assert recall(points.astype(np.float32)) > 0.999


@pytest.mark.parametrize("rows", [40, 2 * EXACT_POINTS])
def test_coincident_points_are_never_their_own_neighbours(rows):
    found = search(np.ones((rows, 2)))
    assert not found.distances.any()
    with_itself = np.sort(np.column_stack([np.arange(rows), found.indices]))
    assert (np.diff(with_itself) > 0).all()
