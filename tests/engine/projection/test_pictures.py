"""What an analyst can read from our UMAP."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score

from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection.projector import Projector
from tests.engine.network import samples
from tests.engine.network.samples import A, B, C, D, centres, codes
from tests.engine.projection.scores import gap, purity


@pytest.fixture
def picture(device):
    def project(features, labels, clr, seed=0):
        network = KnowledgeNetwork.fit(features, seed=seed, device=device)
        return Projector(network, "umap", seed).project(labels, clr)

    return project


def clusters(layout):
    """What a lasso can take apart: the sets with a clear gap between them."""
    return DBSCAN(eps=0.15, min_samples=1).fit_predict(layout)


def test_without_knowledge_a_b_and_c_touch_and_d_is_apart(picture):
    features, groups = samples.four_groups()
    assert adjusted_rand_score(clusters(picture(features, groups, 0)), groups == D) == 1


def test_at_30_percent_the_four_groups_stand_apart_in_their_true_order(picture):
    in_order = 0
    for seed in range(10):
        features, groups = samples.four_groups(seed)
        layout = picture(features, groups, 0.3, seed)
        assert purity(layout, groups) >= 0.98
        assert len(set(clusters(layout))) == 4
        from_b = np.linalg.norm(centres(layout, groups) - layout[groups == B].mean(axis=0), axis=1)
        in_order += from_b[A] < from_b[C] < from_b[D]
    assert in_order >= 9


def test_c_and_d_stay_two_clusters_as_one_class(picture):
    features, groups = samples.four_groups()
    assert adjusted_rand_score(clusters(picture(features, np.minimum(groups, C), 0.5)), groups) == 1


def test_distances_between_continents_follow_the_embedding(picture, data):
    features, labels = samples.covid(data)
    embedding = KnowledgeNetwork.fit(features).embed(labels, 0.5)
    drawn = pdist(centres(picture(features, labels, 0.5), labels))
    assert spearmanr(drawn, pdist(centres(embedding, labels))).statistic > 0.8


def test_a_faint_clr_does_not_tear_mixed_classes_apart(picture):
    features, _ = samples.digits()
    shuffled = codes(np.random.default_rng(0).integers(2, size=len(features)))
    assert purity(picture(features, shuffled, 0.02), shuffled) < 0.55


def test_the_gap_between_classes_widens_with_the_clr(picture):
    features = samples.prepared(np.random.default_rng(0).normal(size=(600, 4)))
    labels = codes(features[:, 0] > 0)
    low, high = (
        gap(picture(features, labels, clr), labels == 0, labels == 1) for clr in (0.3, 0.9)
    )
    assert 0.1 < low < high


@pytest.mark.parametrize("size", [1, 3])
def test_a_tiny_class_stands_apart_at_a_high_clr(picture, size):
    features, labels = samples.four_groups()
    labels[:size] = 4
    assert gap(picture(features, labels, 0.7), labels == 4, labels != 4) > 0.1


@pytest.mark.parametrize("clr", [0.5, 1])
def test_clusters_are_not_specks(picture, clr):
    features, labels = samples.digits()
    layout = picture(features, labels, clr)
    widths = [pdist(layout[labels == label]).max() for label in range(10)]
    assert min(widths) > 0.08 * pdist(layout).max()


def test_a_remote_cluster_does_not_shrink_the_others(picture):
    values = samples.four_group_values()
    values[:20] += 1000
    layout = picture(samples.prepared(values, "none"), np.zeros(1000, np.int32), 0)
    assert gap(layout, slice(20), slice(20, None)) > 0.5
    assert pdist(layout[20:]).max() > 0.4 * pdist(layout).max()


@pytest.mark.parametrize("count", [200, 400])
def test_hundreds_of_clusters_stay_whole(picture, count):
    rng = np.random.default_rng(0)
    labels = codes(np.arange(20 * count) % count)
    values = rng.normal(size=(count, 8))[labels] + 0.01 * rng.normal(size=(len(labels), 8))
    assert purity(picture(samples.prepared(values), labels, 0), labels) > 0.98


def test_an_offset_that_rounds_the_values_still_gives_the_same_picture(picture):
    values, groups = samples.four_group_values(), samples.four_groups()[1]
    plain, shifted = (picture(samples.prepared(values + by), groups, 0.3) for by in (0, 1e7))
    assert np.linalg.norm(plain - shifted, axis=1).mean() < 0.1


def test_many_classes_with_one_centroid_are_packed_side_by_side(picture):
    values = np.tile(np.random.default_rng(0).normal(size=(40, 3)), (60, 1))
    labels = codes(np.arange(len(values)) // 40)
    layout = picture(samples.prepared(values), labels, 0.8)
    assert purity(layout, labels) > 0.98
    assert pdist(layout[labels == 0]).max() > 0.05 * pdist(layout).max()
