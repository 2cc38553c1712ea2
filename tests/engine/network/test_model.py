from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import silhouette_score

from tacit_engine.errors import InputError
from tacit_engine.network.model import KnowledgeNetwork
from tests.engine.network import samples
from tests.engine.network.samples import A, C, D, centres, codes


@pytest.fixture(scope="module")
def digits():
    features, labels = samples.digits()
    return KnowledgeNetwork.fit(features), labels


@pytest.mark.parametrize("name", ["digits", "libras", "covid"])
def test_the_silhouette_rises_at_every_step_of_the_slider(name, request):
    features, labels = samples.named(name, request)
    network = KnowledgeNetwork.fit(features)
    steps = [0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9]
    scores = [silhouette_score(network.embed(labels, clr), labels) for clr in steps]
    assert all(lower < higher for lower, higher in pairwise(scores))
    assert scores[-1] - scores[0] >= 0.5


def test_labels_have_no_effect_at_clr_0(digits):
    network, labels = digits
    expected = network.embed(labels, 0)
    for others in np.random.default_rng(0).permutation(labels), labels % 3, np.zeros_like(labels):
        np.testing.assert_array_equal(network.embed(others, 0), expected, strict=True)


def test_a_single_class_adds_no_knowledge(digits):
    network, labels = digits
    np.testing.assert_array_equal(
        network.embed(np.zeros_like(labels), 0.7), network.embed(labels, 0)
    )


def test_the_embedding_leaves_clr_0_without_a_jump(digits):
    network, labels = digits
    padded = np.pad(network.embed(labels, 0), ((0, 0), (0, 10)))
    np.testing.assert_allclose(network.embed(labels, 1e-4), padded, atol=2e-3)


def test_few_features_are_embedded_with_their_true_distances():
    features, labels = samples.four_groups()
    embedding = KnowledgeNetwork.fit(features).embed(labels, 0)
    expected = pdist(features) / np.sqrt(features.var(axis=0).sum())
    np.testing.assert_allclose(pdist(embedding), expected, atol=1e-4)


@pytest.mark.parametrize("clr", [0.3, 0.5])
def test_groups_that_share_a_class_move_closer(clr):
    features, groups = samples.four_groups()
    network = KnowledgeNetwork.fit(features)

    def c_to_d(labels, clr):
        return pdist(centres(network.embed(labels, clr), groups)[[C, D]])[0]

    merged = np.minimum(groups, C)
    assert c_to_d(merged, clr) < 0.9 * min(c_to_d(groups, clr), c_to_d(groups, 0))


@pytest.mark.parametrize("clr", [0.3, 0.7])
def test_mislabelled_rows_are_the_farthest_from_their_class(clr):
    features, labels = samples.four_groups()
    planted = np.flatnonzero(labels == D)[::50]
    labels[planted] = A
    members = np.flatnonzero(labels == A)
    embedded = KnowledgeNetwork.fit(features).embed(labels, clr)[members]
    distances = np.linalg.norm(embedded - embedded.mean(axis=0), axis=1)
    assert sorted(members[distances.argsort()[-5:]]) == planted.tolist()


def test_classes_keep_their_inner_structure_at_clr_100(digits):
    network, labels = digits
    before, after = (pdist(network.embed(labels, clr)[labels == 4]) for clr in (0, 1))
    assert np.corrcoef(before, after)[0, 1] > 0.8


@pytest.mark.parametrize(("width", "expected"), [(1, 1), (2, 2), (32, 32), (500, 64)])
def test_the_width_is_a_setting(width, expected):
    features, labels = samples.digits()
    network = KnowledgeNetwork.fit(features, width)
    embedding = network.embed(labels, 0.5)
    assert network.embed(labels, 0).shape == (len(labels), expected)
    assert embedding.shape == (len(labels), expected + 10)
    assert embedding.dtype == np.float32
    assert silhouette_score(embedding, labels) > 0.5


def test_rows_are_embedded_alike_in_every_tile():
    features, labels = samples.four_groups()
    embedding = KnowledgeNetwork.fit(np.tile(features, (9, 1)), 3).embed(np.tile(labels, 9), 0.4)
    np.testing.assert_allclose(embedding, np.tile(embedding[:1000], (9, 1)), atol=1e-5)


def test_a_label_that_no_row_has_is_skipped(digits):
    network, labels = digits
    np.testing.assert_array_equal(network.embed(3 * labels, 0.3), network.embed(labels, 0.3))


def test_a_fit_is_repeatable_and_leaves_its_input_alone():
    features = np.random.default_rng(0).normal(5, 1, (300, 120)).astype(np.float32)
    original, labels = features.copy(), codes(np.arange(300) % 3)
    first, second = (KnowledgeNetwork.fit(features, seed=4).embed(labels, 0.3) for _ in range(2))
    np.testing.assert_array_equal(first, second)
    np.testing.assert_array_equal(features, original)


def test_twins_are_the_rows_with_equal_features():
    features = np.array([[1, 2], [2, 1], [1, 2], [0.0, 3], [-0.0, 3], [-1, -2]], np.float32)
    assert KnowledgeNetwork.fit(features).twins.tolist() == [0, 1, 0, 3, 3, 5]


@pytest.mark.parametrize(
    ("features", "width", "message"),
    [
        (np.zeros((0, 3)), 32, "at least one row"),
        (np.zeros((3, 0)), 32, "one feature"),
        (np.array([[1], [np.nan]]), 32, "missing or infinite"),
        (np.array([[1], [np.inf]]), 32, "missing or infinite"),
        (np.eye(3), 0, "width of 1 or more"),
    ],
)
def test_unusable_features_are_refused(features, width, message):
    with pytest.raises(InputError, match=message):
        KnowledgeNetwork.fit(features, width)


@pytest.mark.parametrize(
    ("labels", "clr", "message"),
    [
        ([0, 1, 1], 30, "from 0 to 1"),
        ([0, 1, 1], float("nan"), "from 0 to 1"),
        ([0, 1], 0.3, "2 labels for 3 rows"),
        ([0, 1, -1], 0.3, "no class"),
    ],
)
def test_unusable_knowledge_is_refused(labels, clr, message):
    with pytest.raises(InputError, match=message):
        KnowledgeNetwork.fit(np.eye(3)).embed(np.array(labels, np.int32), clr)
