"""Stand in for the analyst, who moves the slider, sees clusters, and reads their explanation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd
from sklearn.cluster import DBSCAN

import tacit
from benchmarks.papers.findings import Finding
from tacit_engine.wording import counted

CLRS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8)
SEEDS = range(5)
GAP = 0.15
"""A gap this wide parts two clusters. A picture's root-mean-square radius is 1."""
MOST = 0.85


@dataclass(frozen=True)
class Picture:
    clr: float
    seed: int
    view: tacit.View

    @cached_property
    def points(self) -> pd.DataFrame:
        """`label`, `x`, `y` and `cluster`, which is missing for a stray point."""
        frame = self.view.frame()
        clusters = DBSCAN(GAP).fit_predict(frame[["x", "y"]])
        return frame.assign(cluster=np.where(clusters < 0, np.nan, clusters))

    def rows(self, cluster: object) -> list[int]:
        return self.points.index[self.points.cluster == cluster].tolist()

    def shares(self, rows: Iterable[int]) -> "pd.Series[float]":
        """The share of these rows that each cluster holds, largest first."""
        clusters = self.points.cluster[list(rows)]
        return clusters.value_counts() / len(clusters)

    def parts(self, groups: Iterable[Iterable[int]]) -> bool:
        """Whether most of each group lies in one cluster, which no other group has."""
        shares = [self.shares(rows) for rows in groups]
        homes = {each.idxmax() for each in shares if each.max() >= MOST}
        return len(homes) == len(shares)

    def distance(self, rows_a: Iterable[int], rows_b: Iterable[int]) -> float:
        a, b = (self.points.loc[list(rows), ["x", "y"]].mean() for rows in (rows_a, rows_b))
        return float(np.linalg.norm(a - b))


def slide(study: tacit.Study, clrs: Sequence[float] = CLRS) -> list[Picture]:
    return [Picture(clr, seed, study.project(clr, seed)) for seed, clr in product(SEEDS, clrs)]


def classes_in(picture: Picture) -> dict[str, list[int]]:
    by_label = picture.points.groupby("label", observed=True)
    return {str(label): points.index.tolist() for label, points in by_label}


def seen(claim: str, pictures: Iterable[Picture]) -> Finding:
    """The paper gives no CLR, so each seed may show a pattern anywhere along the slider."""
    places = [(picture.seed, picture.clr) for picture in pictures]
    if not places:
        return Finding(claim, "in no picture", [])
    seeds, clrs = map(set, zip(*places, strict=True))
    span = " to ".join(f"{clr:.0%}" for clr in sorted({min(clrs), max(clrs)}))
    measured = f"in {counted(len(places), 'picture')}, at CLR {span}"
    return Finding(claim, measured, [seed in seeds for seed in SEEDS])


def tallied(claim: str, checks: Sequence[bool]) -> Finding:
    """A finding about a pattern, checked in each picture that shows the pattern."""
    return Finding(claim, f"in {sum(checks)} of those {len(checks)}", checks)


def factors(picture: Picture, rows_a: Sequence[int], rows_b: Sequence[int] | None) -> pd.DataFrame:
    """The embedding factors by name, highest SHAP value first."""
    return picture.view.explain(rows_a, rows_b).embedding_factors.set_index("factor")
