import numpy as np
import pyarrow as pa
import pytest
from sklearn.datasets import load_digits
from sklearn.metrics import balanced_accuracy_score
from sklearn.neighbors import NearestNeighbors

from tacit_engine.knowledge.bins import Intervals
from tacit_engine.knowledge.evidence import MAX_SAMPLE, weigh_evidence
from tacit_engine.knowledge.tree import Node, Split
from tacit_engine.tables.columns import categories, numbers
from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.reading import read_table

PURCHASES = ["NumDealsPurchases", "NumWebPurchases", "NumStorePurchases", "NumWebVisitsMonth"]


def split(attribute, classes, first_id=1, under_first=None):
    """A class for each of the values 0, 1, 2 and so on."""
    children = [
        Node(id=first_id + bar, bars=(bar,), split=None if bar else under_first)
        for bar in range(classes)
    ]
    return Split(attribute=attribute, bins=Intervals(edges=range(1, classes)), children=children)


def table_of(points, **attributes):
    features = {f"x{index}": column for index, column in enumerate(np.transpose(points))}
    return pa.table(features | attributes), list(features)


def weigh(points, labels, scaling="standard"):
    table, features = table_of(points, label=labels)
    return weigh_evidence(table, features, scaling, Node(split=split("label", max(labels) + 1)), 0)


def blobs(centres, sizes):
    labels = np.repeat(np.arange(len(centres)), sizes)
    noise = np.random.default_rng(0).normal(size=(len(labels), 3))
    return np.array(centres)[labels, None] + noise, labels


@pytest.fixture(params=["digits", "libras", "covid", "marketing_campaign"])
def real(request):
    """A real table's features and its true classes."""
    if request.param == "digits":
        return load_digits(return_X_y=True)
    path = request.getfixturevalue("data") / f"tables/{request.param}.csv"
    table, _ = read_table(path, ReadOptions())
    names = table.column_names
    if request.param == "libras":
        features, labels = names[:-1], categories(table["class"])[0]
    elif request.param == "covid":
        features = [name for name in names if name.startswith("per_million")]
        labels = categories(table["continent"])[0]
    else:
        features = [name for name in names if name.startswith("Mnt")] + PURCHASES
        table = table.filter(table["Income"].is_valid())
        labels = (numbers(table["Income"]) >= np.median(table["Income"])).astype(int)
    return np.column_stack([numbers(table[name]) for name in features]), labels


def test_true_labels_are_supported_and_shuffled_ones_are_not(real):
    points, labels = real
    evidence = weigh(points, labels)
    assert evidence.supported
    assert evidence.chance == pytest.approx(1 / (max(labels) + 1), abs=0.02)
    assert evidence.score > evidence.chance + 0.25
    rng = np.random.default_rng(1)
    assert sum(weigh(points, rng.permutation(labels)).supported for _ in range(20)) <= 2


def test_a_coin_flip_under_a_true_class_is_rejected():
    points, digits = load_digits(return_X_y=True)
    coin = np.random.default_rng(0).integers(0, 2, len(digits))
    table, features = table_of(points, odd=digits % 2, coin=coin)
    tree = Node(split=split("odd", 2, under_first=split("coin", 2, first_id=3)))
    evidence = weigh_evidence(table, features, "standard", tree, 0)
    verdicts = [(each.node, each.supported, each.confused) for each in evidence.splits]
    assert verdicts == [(0, True, ()), (1, False, ((3, 4),))]
    assert evidence.splits[1].rows == np.count_nonzero(digits % 2 == 0)
    assert evidence.supported is False
    assert evidence.chance == pytest.approx(1 / 3, abs=0.02)
    assert "supports the split by odd, but not the split by coin" in evidence.summary
    alone = weigh_evidence(table, features, "standard", Node(split=split("odd", 2)), 0)
    assert alone.splits[0] == evidence.splits[0]


def test_the_score_is_a_balanced_vote_of_scikit_learns_neighbours():
    points, labels = blobs([0, 1, 2], [301, 47, 113])
    neighbours = NearestNeighbors(n_neighbors=15).fit(points).kneighbors(return_distance=False)
    votes = np.eye(3)[labels[neighbours]].sum(axis=1) / np.bincount(labels)
    expected = balanced_accuracy_score(labels, votes.argmax(axis=1))
    assert weigh(points, labels, "none").score == pytest.approx(expected)


def test_only_the_classes_that_coincide_are_confused():
    evidence = weigh(*blobs([0, 5, 5, 10], 80))
    assert evidence.supported
    assert evidence.splits[0].confused == ((2, 3),)


def test_copies_of_rows_lend_random_labels_no_support():
    points, labels = blobs([0, 0], 50)
    rng = np.random.default_rng(1)
    copies = np.tile(np.arange(100), 10)
    verdicts = [weigh(points[copies], rng.permutation(labels)[copies]).splits[0] for _ in range(20)]
    assert {(verdict.rows, verdict.sampled) for verdict in verdicts} == {(1_000, 100)}
    assert sum(verdict.supported for verdict in verdicts) <= 2


def test_a_sample_keeps_a_rare_class():
    (verdict,) = weigh(*blobs([0, 4], [30_000, 20])).splits
    assert (verdict.rows, verdict.sampled, verdict.supported) == (30_020, MAX_SAMPLE, True)


@pytest.mark.parametrize("values", [[1, 2], [1, 2, 3], [7] * 40])
def test_too_few_distinct_rows_are_no_support(values):
    labels = np.arange(len(values)) % 2
    (verdict,) = weigh(np.array(values)[:, None], labels).splits
    assert not verdict.supported
    assert "too few" in verdict.note


@pytest.mark.parametrize("tree", [Node(), Node(split=split("label", 2))])
def test_one_class_has_no_verdict(tree):
    table, features = table_of([[1], [2]], label=[0, 0])
    evidence = weigh_evidence(table, features, "standard", tree, 0)
    assert (evidence.supported, evidence.score, evidence.splits) == (None, None, ())


def test_a_split_on_a_feature_is_called_no_surprise():
    table, features = table_of(blobs([0, 2], 50)[0])
    evidence = weigh_evidence(table, features, "standard", Node(split=split("x0", 2)), 0)
    assert "x0 is itself a feature" in evidence.splits[0].note
