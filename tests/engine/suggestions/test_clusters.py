import numpy as np
import pyarrow as pa
import pytest
from sklearn.metrics import adjusted_rand_score

from tacit_engine.knowledge.conditions import conditions_of
from tacit_engine.knowledge.editing import draw_class, rename_node
from tacit_engine.knowledge.evidence import weigh_evidence
from tacit_engine.knowledge.tree import Node, label_rows
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection.projector import Projector
from tacit_engine.suggestions.clusters import find_clusters
from tacit_engine.tables.features import feature_matrix
from tests.planted import by_codes, table_of


def clusters(table, features, tree, clr, method="umap"):
    labelling = label_rows(tree, table)
    network = KnowledgeNetwork.fit(feature_matrix(table, features, labelling.rows, "standard"))
    positions = Projector(network, method, 0).project(labelling.labels, clr)
    evidence = weigh_evidence(table, features, "standard", tree, 0)
    conditions = conditions_of(table, tree, [n for n in table.column_names if n not in features])
    return find_clusters(table, features, "standard", tree, evidence, conditions, positions, 0)


def three_blobs(rows=450):
    """The young make one blob, and the old two: with a pet, and without."""
    rng = np.random.default_rng(0)
    blob = np.arange(rows) % 3
    attributes = {
        "age": np.where(blob == 0, rng.uniform(10, 40, rows), rng.uniform(40, 90, rows)),
        "pet": np.where(
            blob == 0, rng.choice(["no", "yes"], rows), np.where(blob == 1, "no", "yes")
        ),
        "old": 1 * (blob > 0),
        "coin": rng.integers(0, 2, rows),
    }
    return *table_of(rng.normal(size=(rows, 3)) + 9 * np.eye(3)[blob], **attributes), blob


def test_planted_blobs_are_found_supported_and_named():
    table, features, blob = three_blobs()
    found, members = clusters(table.drop_columns("old"), features, Node(), 0)
    assert adjusted_rand_score(blob, members) > 0.95
    assert {(cluster.name, cluster.supported) for cluster in found.clusters} == {
        ("age < 40 · high x0", True),
        ("pet = no, age ≥ 40 · high x1", True),
        ("pet = yes, age ≥ 40 · high x2", True),
    }


def test_clusters_of_vectors_are_named_by_their_own_words():
    table, features, blob = three_blobs()
    coordinates = [f"vector[{place}]" for place in range(3)]
    words = pa.array(f"{'abc'[each]}{row}" for row, each in enumerate(blob))
    table = table.select(features).rename_columns(coordinates).append_column("word", words)
    found, members = clusters(table, coordinates, Node(), 0)
    assert len(found.clusters) == 3
    for cluster in found.clusters:
        rows = [int(word[1:]) for word in cluster.why.split(", ")]
        assert members[rows].tolist() == [cluster.id] * 3
        assert max(rows) < len(table) / 3


def test_a_class_in_two_clusters_is_pointed_out():
    table, features, _ = three_blobs()
    found, _ = clusters(table, features, rename_node(by_codes(Node(), 0, "old"), 2, "Elders"), 0.2)
    (scattered,) = found.scattered
    assert scattered.node == 2
    assert {found.clusters[id].who for id in scattered.clusters} == {
        "Elders, pet = no",
        "Elders, pet = yes",
    }


def test_only_the_clusters_of_a_coin_flip_are_the_clr_s():
    table, features, blob = three_blobs()
    found, members = clusters(table, features, by_codes(by_codes(Node(), 0, "old"), 1, "coin"), 0.3)
    made = [cluster for cluster in found.clusters if not cluster.supported]
    assert [cluster.twins for cluster in made] == [(made[1].id,), (made[0].id,)]
    assert set(blob[np.isin(members, [cluster.id for cluster in made])]) == {0}


def test_true_classes_are_supported_without_a_gap():
    points = np.random.default_rng(0).normal(size=(400, 3))
    table, features = table_of(points, side=1 * (points[:, 0] > 0))
    found, _ = clusters(table, features, by_codes(Node(), 0, "side"), 0.5)
    assert [cluster.supported for cluster in found.clusters] == [True, True]

    # The same rows prove nothing when they were picked off the picture.
    drawn = draw_class(Node(), table, np.flatnonzero(points[:, 0] > 0), None)
    found, _ = clusters(table, features, drawn, 0.5)
    assert [cluster.supported for cluster in found.clusters] == [False, False]


@pytest.mark.parametrize("dimensions", [1, 2, 5, 50])
@pytest.mark.parametrize("law", ["normal", "uniform", "lognormal"])
def test_noise_has_no_clusters_but_the_clr_s(law, dimensions):
    rng = np.random.default_rng(dimensions)
    points = getattr(rng, law)(size=(300, dimensions))
    table, features = table_of(points, coin=rng.integers(0, 3, 300), luck=rng.random(300))
    tree = by_codes(Node(), 0, "coin", 3)
    found, members = clusters(table, features, tree, 0)
    assert (found.clusters, set(members)) == ((), {-1})
    for clr in (0.15, 0.6):
        found, _ = clusters(table, features, tree, clr)
        assert not any(cluster.supported or "luck" in cluster.name for cluster in found.clusters)
        assert found.scattered == ()
    assert len(found.clusters) >= 3


def test_every_point_of_a_large_picture_gets_its_sample_s_cluster():
    table, features, blob = three_blobs(6000)
    found, members = clusters(table, features, Node(), 0, "pca")
    assert adjusted_rand_score(blob, members) > 0.95
    assert "2,500 of the 6,000" in found.notes[0]


@pytest.mark.parametrize(
    ("rows", "places", "expected"), [(1, 1, 0), (3, 3, 0), (99, 1, 0), (700, 7, 7)]
)
def test_few_rows_and_few_distinct_ones(rows, places, expected):
    points = np.random.default_rng(0).normal(size=(places, 3))[np.arange(rows) % places]
    assert len(clusters(*table_of(points), Node(), 0)[0].clusters) == expected
