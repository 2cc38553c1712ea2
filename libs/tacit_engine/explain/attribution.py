"""Rank variables by their TreeSHAP values in a classifier of A against B."""

import numpy as np
import shap

from tacit_engine.arrays import Doubles, Mask, Rows
from tacit_engine.explain.boosting import LEAF, NODES, Forest, SparseBins, fit_forest
from tacit_engine.explain.groups import FEW_ROWS
from tacit_engine.explain.ranks import Binned

EXPLAINED_ROWS = 200
"""Mean SHAP values are taken over at most this many rows of each group."""
FOLDS = 3
_ENOUGH_HELD_OUT = 100


def importances(data: SparseBins, owners: Rows, in_a: Mask, rng: np.random.Generator) -> Doubles:
    """Each factor's mean absolute SHAP value, with both groups weighing the same.

    `owners` gives each variable's factor, in rising order. A category has a variable per level,
    and their SHAP values add up to the category's.
    """
    forest = fit_forest(data, in_a, np.ones_like(in_a))
    a, b = (rng.permutation(np.flatnonzero(side))[:EXPLAINED_ROWS] for side in (in_a, ~in_a))
    values, _ = shap_values(forest, data.dense[:, np.concatenate([a, b])])
    sizes = np.abs(factor_sums(values, owners))
    return np.asarray((sizes[: len(a)].mean(axis=0) + sizes[len(a) :].mean(axis=0)) / 2)


def factor_sums(values: Doubles, owners: Rows) -> Doubles:
    """Rows × factors, from rows × variables."""
    return np.add.reduceat(values, np.flatnonzero(np.diff(owners, prepend=-1)), axis=1)


def shap_values(forest: Forest, binned: Binned) -> tuple[Doubles, float]:
    """Rows × variables of SHAP values, and the base value from which they add up to the output."""
    is_leaf = forest.variable == LEAF
    left = np.where(is_leaf, -1, 2 * np.arange(NODES) + 1)
    right = np.where(is_leaf, -1, left + 1)
    trees = [
        {
            "children_left": left[tree],
            "children_right": right[tree],
            "children_default": left[tree],
            "features": forest.variable[tree],
            "thresholds": forest.threshold[tree] + 0.5,
            "values": forest.value[tree, :, None],
            # shap refuses a weight of 0, even on the heap's unused nodes, which it never visits.
            "node_sample_weight": np.where(forest.cover[tree] > 0, forest.cover[tree], 1),
        }
        for tree in range(len(left))
    ]
    explainer = shap.TreeExplainer({"trees": trees})
    values = explainer.shap_values(binned.T.astype(np.float64, order="C"), check_additivity=False)
    return values, float(np.ravel(explainer.expected_value)[0])


def held_out_accuracy(data: SparseBins, in_a: Mask, rng: np.random.Generator) -> float | None:
    """Cross-validated balanced accuracy. Large groups need only one of the folds."""
    sides = [np.flatnonzero(side) for side in (in_a, ~in_a)]
    smaller = min(map(len, sides))
    if smaller < FEW_ROWS:
        return None
    fold_of = np.empty(len(in_a), np.int64)
    for side in sides:
        fold_of[side] = rng.permutation(len(side)) % FOLDS
    folds = 1 if smaller >= FOLDS * _ENOUGH_HELD_OUT else FOLDS
    says_a = np.zeros_like(in_a)
    for fold in range(folds):
        held_out = fold_of == fold
        says_a[held_out] = fit_forest(data, in_a, ~held_out).log_odds[held_out] > 0
    scored = fold_of < folds
    return float(says_a[scored & in_a].mean() + (~says_a[scored & ~in_a]).mean()) / 2
