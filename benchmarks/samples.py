"""Tables for the benchmarks, and the study that is made of each."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import KDTree
from sklearn.manifold import trustworthiness

import tacit
from benchmarks.harness import data

_SHIFTS = sorted(product(range(-2, 3), repeat=2), key=np.linalg.norm)
_SIDE = 28
_SCORED_ROWS = 2_200


class Case(NamedTuple):
    name: str
    source: Path | pd.DataFrame
    features: str
    """A regular expression."""
    attributes: list[str]
    """The first one is split."""
    edges: list[float] | None = None

    def study(self, table: tacit.Table) -> tacit.Study:
        return table.study(filter(re.compile(self.features).match, table.columns), self.attributes)

    def split(self, study: tacit.Study) -> list[tacit.Node]:
        return study.split(self.attributes[0], edges=self.edges)

    def frame(self) -> pd.DataFrame:
        assert isinstance(self.source, pd.DataFrame)
        return self.source

    def problem(self) -> tuple[pd.DataFrame, Any]:
        """The features and the labels."""
        frame = self.frame()
        return frame.drop(columns=self.attributes), frame[self.attributes[0]].to_numpy()

    def trustworthiness(self, layout: ArrayLike) -> str:
        """Against the features as given, at 15 neighbours, among a sample of the rows."""
        features, _ = self.problem()
        some = np.random.default_rng(0).permutation(len(features))[:_SCORED_ROWS]
        score = trustworthiness(features.iloc[some], np.asarray(layout)[some], n_neighbors=15)
        return f"{score:.3f}"

    def purity(self, layout: ArrayLike) -> str:
        """The share of a point's 10 nearest points that have its label."""
        points, labels = np.asarray(layout), self.problem()[1]
        some = slice(None, None, -(-len(points) // _SCORED_ROWS))
        nearest = KDTree(points).query(points[some], range(2, 12))[1]
        return f"{(labels[nearest] == labels[some, None]).mean():.3f}"


@contextmanager
def warm_lab() -> Iterator[tacit.Lab]:
    """A new server whose workers have each done a job, with a seed that is not used again."""
    with TemporaryDirectory() as home, tacit.local(home) as lab:
        case = covid()
        study = case.study(lab.upload_table(case.source))
        study.suggest_splits()
        study.split("continent", groups=2)
        view = study.project(0.5, seed=99)
        view.explain(view.frame().index[:50])
        view.clusters()
        assert view.evidence.splits
        yield lab


def picture(study: tacit.Study, clr: float, seed: int = 0) -> pd.DataFrame:
    return study.project(clr, seed).frame()[["x", "y"]]


def covid() -> Case:
    attributes = ["continent", "median_age", "gdp_per_capita"]
    return Case("Covid", data("tables/covid.csv"), "per_million", attributes)


def customers() -> Case:
    source = data("tables/marketing_campaign.csv")
    attributes = ["Income", "Kidhome", "Education", "Year_Birth"]
    return Case("Customers", source, "Mnt|Num(?!Catalog)", attributes, [51_381.5])


def mnist(rows: int) -> Case:
    images, digits = _digits()
    pixels = pd.DataFrame(images[:rows].reshape(rows, -1)).add_prefix("x")
    return Case(f"MNIST, {rows:,} × 784", pixels.assign(digit=digits[:rows]), "x", ["digit"])


def shifted_digits(rows: int, features: int = 50) -> Case:
    """Up to 1.75 million rows: MNIST moved by up to two pixels, along random directions."""
    images, digits = _digits()
    axes = np.random.default_rng(0).standard_normal((_SIDE**2, features), np.float32) / 255
    copies = [
        np.roll(images[: rows - start], shift, (1, 2)).reshape(-1, _SIDE**2) @ axes
        for start, shift in zip(range(0, rows, len(images)), _SHIFTS, strict=False)
    ]
    frame = pd.DataFrame(np.concatenate(copies)).add_prefix("x")
    frame = frame.assign(digit=np.resize(digits, rows), copy=np.arange(rows) // len(images))
    return Case(f"Digits, {rows:,} × {features}", frame, "x", ["digit", "copy"])


def _digits() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    with np.load(data("tables/mnist.npz")) as file:
        images, digits = (np.concatenate([file[f"{v}_train"], file[f"{v}_test"]]) for v in "xy")
    return images, digits
