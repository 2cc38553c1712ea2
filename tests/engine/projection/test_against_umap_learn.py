import numpy as np
import pytest
from sklearn.manifold import trustworthiness

from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection.graph import fuzzy_graph
from tacit_engine.projection.neighbours import nearest_neighbours
from tacit_engine.projection.projector import Projector
from tests.engine.network import samples
from tests.engine.projection.samples import point_sets

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def umap():
    import umap  # Here, so that merely collecting the tests does not wait for its compilation.

    return umap


@pytest.mark.parametrize("name", point_sets())
def test_the_graph_is_umap_learns_on_the_same_neighbours(umap, name):
    points = point_sets()[name].astype(np.float32)
    neighbours = nearest_neighbours(points, 14, np.random.default_rng(0))
    expected, _, _ = umap.umap_.fuzzy_simplicial_set(
        points,
        n_neighbors=15,
        random_state=0,
        metric="euclidean",
        knn_indices=np.insert(neighbours.indices, 0, np.arange(len(points)), axis=1),
        knn_dists=np.insert(neighbours.distances, 0, 0, axis=1),
        compatibility_layout=False,
    )
    assert abs(fuzzy_graph(neighbours) - expected).max() < 1e-4


@pytest.mark.parametrize("clr", [0, 0.3])
@pytest.mark.parametrize("name", ["digits", "libras", "covid", "customers", "mnist"])
def test_the_layout_is_as_trustworthy_as_umap_learns(umap, name, clr, device, request):
    features, labels = samples.named(name, request)
    network = KnowledgeNetwork.fit(features, device=device)
    embedding = network.embed(labels, clr)
    ours = Projector(network, "umap", seed=0).project(labels, clr)
    peer = umap.UMAP(compatibility_layout=False, optimizer="adam", random_state=0, n_jobs=1)
    theirs = peer.fit_transform(embedding)
    scores = [trustworthiness(embedding, each, n_neighbors=15) for each in (ours, theirs)]
    assert scores[0] > scores[1] - 0.01
