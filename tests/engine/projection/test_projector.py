import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.spatial import KDTree
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

from tacit_engine.errors import InputError
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection import forces, layout, projector, reducers, scan
from tacit_engine.projection.methods import MAX_TSNE_ROWS
from tacit_engine.projection.projector import Projector
from tacit_engine.projection.warmup import warm_up
from tests.engine.network import samples


@pytest.fixture(scope="module")
def large():
    """Enough rows for cells, several tiles and several threads."""
    features = np.random.default_rng(0).normal(size=(13_000, 6)).astype(np.float32)
    return KnowledgeNetwork.fit(features), samples.codes(features[:, 0] > 0)


def test_the_picture_is_the_same_on_any_number_of_threads(large, monkeypatch):
    network, labels = large
    pictures = []
    for threads in 1, 3:
        monkeypatch.setattr(layout, "THREADS", threads)
        pictures.append(Projector(network, "umap", 0).project(labels, 0.3))
    np.testing.assert_array_equal(*pictures)


def test_two_projections_at_once_both_finish_alike(large):
    network, labels = large
    with ThreadPoolExecutor(2) as pool:
        pictures = pool.map(lambda _: Projector(network, "umap", 0).project(labels, 0.3), range(2))
    np.testing.assert_array_equal(*pictures)


def test_warming_up_leaves_nothing_to_compile(large):
    warm_up()
    network, labels = large
    Projector(network, "umap", 0).project(labels, 0.3)
    kernels = scan.scan, forces.keep_strongest, forces.move
    assert [len(kernel.signatures) for kernel in kernels] == [1, 1, 1]


def test_another_seed_gives_another_picture():
    features, labels = samples.four_groups()
    network = KnowledgeNetwork.fit(features)
    first, second = (Projector(network, "umap", seed).project(labels, 0) for seed in (0, 1))
    assert not np.allclose(first, second, atol=0.01)


def test_pca_is_scikit_learns():
    features, labels = samples.four_groups()
    ours = Projector(KnowledgeNetwork.fit(features), "pca", 0).project(labels, 0)
    expected = PCA(2).fit_transform(features)
    np.testing.assert_allclose(ours, expected / np.sqrt(expected.var(axis=0).sum()), atol=1e-3)


def test_nbytes_counts_the_components_the_twins_and_one_layout(large):
    assert Projector(large[0], "umap", 0).nbytes == 13_000 * 4 * (6 + 1 + 2)


def test_tsne_refuses_a_large_table_before_any_work(large):
    with pytest.raises(InputError, match=f"at most {MAX_TSNE_ROWS:,} rows.*13,000.*Choose UMAP"):
        Projector(large[0], "tsne", 0)


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("methods", {"torch", "numba"}),
        ("warmup", {"umap", "rinnd", "pyarrow", "pandas", "pydantic"}),
    ],
)
def test_imports_stay_within_bounds(module, unwanted):
    code = f"import sys, tacit_engine.projection.{module}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not unwanted & set(loaded.stdout.split())


@pytest.fixture
def sketched(monkeypatch):
    monkeypatch.setattr(projector, "SKETCHED_FROM", 1000)
    monkeypatch.setattr(projector, "SKETCH_ROWS", 500)
    for module in layout, reducers:
        monkeypatch.setattr(module, "CACHED_POINTS", 600)


@pytest.mark.usefixtures("sketched")
@pytest.mark.parametrize("clr", [0, 0.3])
def test_a_sketch_shows_rows_about_where_the_whole_has_them(clr):
    features, labels = samples.digits()
    pictures = Projector(KnowledgeNetwork.fit(features), "umap", 0)
    rows, sketch = pictures.sketch(labels, clr)
    whole = pictures.project(labels, clr)
    assert len(set(rows)) == len(sketch) == 500
    assert np.median(np.linalg.norm(whole[rows] - sketch, axis=1)) < 0.35
    assert trustworthiness(features, whole, n_neighbors=15) > 0.95


@pytest.mark.usefixtures("sketched")
def test_a_class_that_the_sketch_lacks_still_stands_apart():
    features, _ = samples.digits()
    pictures = Projector(KnowledgeNetwork.fit(features), "umap", 0)
    labels = np.zeros(len(features), np.int32)
    rare = np.setdiff1d(np.arange(100), pictures.sketch(labels, 0)[0])[:30]
    labels[rare] = 1
    whole = pictures.project(labels, 0.8)
    assert labels[KDTree(whole).query(whole[rare], 10)[1]].all()


@pytest.mark.usefixtures("sketched")
def test_a_sketch_of_few_distinct_rows_keeps_them_together():
    values = np.random.default_rng(0).normal(size=(7, 3)).astype(np.float32)
    pictures = Projector(KnowledgeNetwork.fit(values.repeat(200, axis=0)), "umap", 0)
    labels = np.zeros(1400, np.int32)
    for picture in pictures.sketch(labels, 0)[1], pictures.project(labels, 0):
        assert len(np.unique(picture, axis=0)) == 7
