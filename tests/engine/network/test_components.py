import numpy as np
import pytest
import torch
from sklearn.decomposition import PCA

from tacit_engine.network.components import principal_components
from tacit_engine.progress import silent


def components_of(features, count):
    generator = torch.Generator().manual_seed(0)
    return principal_components(
        features.astype(np.float32), count, generator, "cpu", silent
    ).numpy()


def decaying(rows, columns):
    rng = np.random.default_rng(0)
    rotation = np.linalg.qr(rng.normal(size=(columns, columns))).Q
    return 3 + (rng.normal(size=(rows, columns)) * 0.85 ** np.arange(columns)) @ rotation


@pytest.mark.parametrize(("rows", "columns"), [(500, 12), (9000, 300), (20, 300)])
def test_components_are_those_of_scikit_learn(rows, columns):
    features = decaying(rows, columns)
    expected = PCA(10, svd_solver="covariance_eigh").fit_transform(features).T
    expected /= np.sqrt(expected.var(axis=1).sum())
    np.testing.assert_allclose(components_of(features, 10), expected, atol=2e-3)


@pytest.mark.parametrize("unit", [1e-25, 1e25])
def test_the_unit_does_not_matter(unit):
    features = decaying(200, 6)
    np.testing.assert_allclose(
        components_of(features * unit, 6), components_of(features, 6), atol=1e-4
    )


@pytest.mark.parametrize("columns", [3, 200])
def test_constant_features_have_zero_scores(columns):
    assert not components_of(np.full((77, columns), 0.1), 8).any()
