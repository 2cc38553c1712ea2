import numpy as np
import pytest
from scipy.stats import mannwhitneyu
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from tacit_engine.explain import boosting
from tacit_engine.explain.attribution import shap_values
from tacit_engine.explain.boosting import fit_forest, sparse_bins
from tacit_engine.explain.ranks import BINS, contrast


def test_contrast_equals_scipy_and_numpy_despite_ties_and_gaps():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(4, 300)).round(1)
    values[rng.random(values.shape) < 0.1] = np.nan
    in_a = rng.random(300) < 0.3
    found = contrast(values, in_a)
    for line, effect, median, mean in zip(
        values, found.effect, found.median, found.mean, strict=True
    ):
        a, b = (line[side & ~np.isnan(line)] for side in (in_a, ~in_a))
        assert effect == pytest.approx(2 * mannwhitneyu(a, b).statistic / (len(a) * len(b)) - 1)
        assert median == pytest.approx([np.median(a), np.median(b)])
        assert mean == pytest.approx([a.mean(), b.mean()])


def test_bins_keep_the_order_of_values_and_set_rare_and_missing_ones_apart():
    smooth = np.random.default_rng(0).normal(size=1_000)
    rare = np.r_[np.nan, 0, np.ones(997), 2]
    binned = contrast(np.array([smooth, rare]), np.arange(1_000) % 2 == 0).binned.astype(int)
    assert (np.diff(binned[0, np.argsort(smooth)]) >= 0).all()
    assert set(binned[0]) == set(range(1, BINS))
    assert binned[1, [0, 1, 2, -1]].tolist() == [0, 1, 2, 3]


def test_the_forest_is_scikit_learns_with_the_same_settings():
    rng = np.random.default_rng(0)
    binned = rng.integers(1, 12, (6, 1_500)).astype(np.uint8)
    in_a = binned[0] * (binned[1] > 5) + binned[2] + rng.normal(0, 3, 1_500) > 12
    oracle = HistGradientBoostingClassifier(
        max_iter=boosting.TREES,
        max_depth=boosting.DEPTH,
        learning_rate=boosting.LEARNING_RATE,
        l2_regularization=boosting.L2_PENALTY,
        min_samples_leaf=boosting.MAX_LEAF_FLOOR,
        class_weight="balanced",
    )
    # On a busy machine, its threads spend seconds waiting for each other.
    with threadpool_limits(1):
        expected = oracle.fit(binned.T, in_a).decision_function(binned.T)
    forest = fit_forest(sparse_bins(binned), in_a, np.ones_like(in_a))
    np.testing.assert_allclose(forest.log_odds, expected, atol=1e-4)


def test_shap_values_of_sparse_features_add_up_to_the_output():
    rng = np.random.default_rng(0)
    values = rng.random((100, 300)) * (rng.random((100, 300)) < 0.05)
    in_a = values[:10].sum(axis=0) > 0.2
    binned = contrast(values, in_a).binned
    forest = fit_forest(sparse_bins(binned), in_a, np.ones_like(in_a))
    contributions, base = shap_values(forest, binned)
    assert forest.log_odds.std() > 0.1
    np.testing.assert_allclose(base + contributions.sum(axis=1), forest.log_odds, atol=1e-9)
