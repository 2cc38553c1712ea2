"""The network, neighbours, graph and metrics through torch, against the CPU's own code."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist
from sklearn.manifold import trustworthiness

from tacit_engine.devices import CPU
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection import neighbours
from tacit_engine.projection.graph import fuzzy_graph
from tacit_engine.projection.neighbours import nearest_neighbours
from tacit_engine.projection.projector import Projector
from tacit_engine.words.scoring.products import ON_CPU
from tacit_engine.words.scoring.torch_products import TorchProducts
from tests.engine.network import samples
from tests.engine.projection.samples import point_sets


def search(points, device):
    return nearest_neighbours(
        points.astype(np.float32), 14, np.random.default_rng(0), device=device
    )


@pytest.mark.parametrize("piece", [1 << 16, 1 << 24])
@pytest.mark.parametrize(("rows", "width"), [(15, 1), (64, 3), (65, 7), (3500, 42)])
def test_neighbours_are_exact_in_tiles_of_any_size(gpu, rows, width, piece):
    points = np.random.default_rng(0).normal(size=(rows, width)).astype(np.float32)
    found = search(points, replace(gpu, piece=piece))
    np.testing.assert_allclose(found.distances, KDTree(points).query(points, 15)[0][:, 1:], 1e-4)
    actual = np.linalg.norm(points[found.indices] - points[:, None], axis=2)
    np.testing.assert_allclose(found.distances, actual, rtol=1e-5)


def test_tight_clusters_far_apart_keep_their_neighbours(gpu):
    rng = np.random.default_rng(0)
    points = 100 * rng.normal(size=(3, 5)).repeat(200, 0) + 0.01 * rng.normal(size=(600, 5))
    np.testing.assert_allclose(search(points, gpu).distances, search(points, CPU).distances, 1e-5)


def test_coincident_points_are_never_their_own_neighbours(gpu):
    found = search(np.ones((40, 2)), gpu)
    assert not found.distances.any()
    assert (np.diff(np.sort(np.column_stack([np.arange(40), found.indices]))) > 0).all()


def test_very_large_sets_are_searched_in_cells_almost_exactly(gpu, monkeypatch):
    monkeypatch.setattr(neighbours, "GPU_EXACT_POINTS", 1000)
    monkeypatch.setattr(neighbours, "_GPU_CELL_POINTS", 100)
    points = np.random.default_rng(0).normal(size=(6000, 6))
    expected = KDTree(points).query(points, 15)[1][:, 1:]
    recall = (search(points, gpu).indices[:, :, None] == expected[:, None]).any(axis=2).mean()
    assert 0.97 < recall < 1


@pytest.mark.parametrize("name", point_sets())
def test_the_graph_is_the_cpus(gpu, name):
    found = search(point_sets()[name], CPU)
    graph, expected = fuzzy_graph(found, gpu), fuzzy_graph(found)
    assert abs(graph - expected).max() < 1e-5
    assert graph.has_canonical_format
    # Other types would compile the layout's kernels again.
    assert (graph.dtype, graph.indices.dtype, graph.indptr.dtype) == ("float32", "int32", "int32")


def test_embeddings_and_pictures_are_as_on_the_cpu(gpu):
    features, labels = samples.digits()
    devices = CPU, replace(gpu, triton=False, piece=1 << 17)
    networks = [KnowledgeNetwork.fit(features, device=each) for each in devices]
    expected, embedding = (each.embed(labels, 0.3) for each in networks)
    assert np.corrcoef(pdist(embedding), pdist(expected))[0, 1] > 0.999
    pictures = (Projector(each, "umap", 0).project(labels, 0.3) for each in networks)
    on_cpu, on_gpu = (trustworthiness(expected, each, n_neighbors=15) for each in pictures)
    assert on_gpu == pytest.approx(on_cpu, abs=0.005)


def test_the_metrics_products_are_the_cpus(gpu):
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(50, 8)).astype(np.float32)
    dense = rng.random((30, 50), np.float32) * (rng.random((30, 50)) < 0.2)
    dense[[0, 7, -1]] = 0  # Documents without a known word.
    sums = TorchProducts(gpu).weighted_sums(sparse.csr_array(dense), vectors)
    np.testing.assert_allclose(sums, dense @ vectors, atol=1e-5)

    question = vectors[:20], vectors, (np.arange(10), np.arange(10))
    best = TorchProducts(gpu).best_scores(*question)
    np.testing.assert_allclose(best, ON_CPU.best_scores(*question), rtol=1e-5)
