"""What an analyst would run instead of each step of a study."""

from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from tacit_engine.knowledge.evidence import MAX_SAMPLE

FASTEST_UMAP = {"compatibility_layout": False, "optimizer": "adam", "init": "recursive"}
NEIGHBOURS = 15
scale = StandardScaler().fit_transform


def umap(features: pd.DataFrame, labels: Any = None) -> Any:
    model = import_module("umap").UMAP(**FASTEST_UMAP)  # Slow to import.
    return model.fit(np.ascontiguousarray(features, np.float32), labels).embedding_


def explain(features: pd.DataFrame, in_a: Any) -> list[str]:
    """The features, most important first."""
    from shap import TreeExplainer

    model = HistGradientBoostingClassifier().fit(values := features.to_numpy(), np.asarray(in_a))
    shap = TreeExplainer(model).shap_values(values, check_additivity=False)
    return list(features.columns[np.argsort(-np.abs(shap).mean(axis=0))])


def group_bins(features: pd.DataFrame, attribute: "pd.Series[Any]") -> Any:
    bars = features.groupby(pd.cut(attribute, 20), observed=True).mean()
    return KMeans(2).fit_predict(scale(bars))


def evidence(features: pd.DataFrame, labels: Any) -> Any:
    """On as many rows as Tacit tests, with their neighbours found once."""
    points, classes = scale(features[:MAX_SAMPLE]), pd.factorize(labels[:MAX_SAMPLE])[0]
    nearest = _neighbours(points)
    rng = np.random.default_rng(0)
    shuffles = [classes, *(rng.permutation(classes) for _ in range(199))]
    votes = np.eye(classes.max() + 1)
    return [(votes[each][nearest].sum(axis=1).argmax(axis=1) == each).mean() for each in shuffles]


def best_cuts(features: pd.DataFrame, attributes: pd.DataFrame) -> list[Any]:
    """One cut of each attribute, with no test of whether it is luck."""
    stump, points = DecisionTreeRegressor(max_depth=1, min_samples_leaf=0.05), scale(features)
    ranks = attributes.rank(method="dense")
    return [stump.fit(ranks[[name]], points).tree_.threshold[0] for name in ranks]


def clusters(picture: pd.DataFrame) -> Any:
    """Unnamed and untested."""
    return HDBSCAN(len(picture) // 50, min_samples=NEIGHBOURS, copy=True).fit_predict(picture)


def counterexamples(features: pd.DataFrame, labels: Any) -> Any:
    return cross_val_predict(KNeighborsClassifier(NEIGHBOURS), scale(features), labels) != labels


def trust(features: pd.DataFrame, picture: pd.DataFrame) -> Any:
    true, drawn = _neighbours(scale(features)), _neighbours(picture.to_numpy())
    return (true[:, :, None] == drawn[:, None]).any(axis=2).mean(axis=1)


def _neighbours(points: Any) -> Any:
    return NearestNeighbors(n_neighbors=NEIGHBOURS).fit(points).kneighbors(return_distance=False)
