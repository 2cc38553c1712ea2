"""Find a picture's clusters, and tell those that the features support from those the CLR made."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.spatial import KDTree
from sklearn.cluster import HDBSCAN

from tacit_engine.arrays import Codes, Doubles, Floats, Mask
from tacit_engine.knowledge.neighbour_vote import mingling, neighbour_graph, squared_distances
from tacit_engine.suggestions.gaps import has_gap
from tacit_engine.suggestions.space import leading_components

NO_CLUSTER = -1
_MIN_ROWS = 8
_MIN_SHARE = 0.01
_REACH = 0.03
"""A stray point joins a cluster that is within this share of the picture's extent."""
_COMPONENTS = 32
_CLASS_OVERLAP = 0.2
"""Regions whose shares of the classes overlap by no more than this are parted by class."""
_ALIKE = 0.9
"""Clusters that mingle this much are one in feature space, however significant their classes."""


def dense_regions(sample: Floats, positions: Floats) -> tuple[Codes, Mask]:
    """Each position's nearest HDBSCAN cluster of the sample, and whether it is near enough."""
    least = max(_MIN_ROWS, int(_MIN_SHARE * len(sample)))
    found = np.full(len(sample), NO_CLUSTER)
    if len(sample) >= 2 * least:
        found = HDBSCAN(least, min_samples=_MIN_ROWS, copy=True).fit_predict(sample)
    if not (core := found >= 0).any():
        return np.zeros(len(positions), np.int32), np.zeros(len(positions), np.bool_)
    distances, nearest = KDTree(sample[core]).query(positions, workers=-1)
    return found[core][nearest].astype(np.int32), distances <= _REACH * np.ptp(sample, axis=0).max()


@dataclass(frozen=True)
class Verdict:
    cluster_of: Codes
    """For each region, the cluster that it is part of."""
    twins: set[tuple[int, int]]
    """The pairs of clusters that only the CLR parts."""


class Judge:
    """Tests the regions of a picture against the features of a sample of its rows.

    A region was found in a picture of the features, so they would predict it even in noise. What
    counts is a gap, or classes that are `rivals`: the evidence for those owes the picture nothing.
    """

    def __init__(
        self, points: Floats, labels: Codes, rivals: Mask, rng: np.random.Generator
    ) -> None:
        points = np.ascontiguousarray(points / (np.abs(points).max() or 1))
        self._labels, self._rivals = labels, rivals
        self._reduced = leading_components(points, _COMPONENTS, rng)
        self._graph = neighbour_graph(squared_distances(points))

    def verdict_on(self, regions: Codes) -> Verdict:
        """Join the regions that neither classes nor a gap part, and test what is left."""
        cluster_of = np.arange(regions.max() + 1, dtype=np.int32)
        apart: set[tuple[int, int]] = set()
        while pair := self._joinable(cluster_of[regions], apart):
            cluster_of[cluster_of == pair[1]] = pair[0]
            apart = {other for other in apart if pair[0] not in other}
        clusters = cluster_of[regions]
        twins = {
            (a, b)
            for a, b, mixed in self._neighbouring(clusters)
            if (mixed >= _ALIKE or not self._are_rivals(clusters, a, b))
            and not self._has_gap(clusters, a, b)
        }
        return Verdict(cluster_of, twins)

    def divides(self, label: int, clusters: Codes, pieces: Sequence[int]) -> bool:
        """Whether a class has a gap between some of its pieces, counting all its rows."""
        points, own = self._reduced[self._labels == label], clusters[self._labels == label]
        held = np.intersect1d(pieces, own)
        return any(has_gap(points, own == a, own == b) for a, b in combinations(held, 2))

    def _joinable(self, clusters: Codes, apart: set[tuple[int, int]]) -> tuple[int, int] | None:
        """The pair that mingles most, of those that nothing parts. The others go in `apart`."""
        for a, b, _ in self._neighbouring(clusters):
            if (a, b) in apart:
                continue
            overlap = np.minimum(self._shares(clusters, a), self._shares(clusters, b)).sum()
            if overlap > _CLASS_OVERLAP and not self._has_gap(clusters, a, b):
                return a, b
            apart.add((a, b))
        return None

    def _neighbouring(self, clusters: Codes) -> list[tuple[int, int, float]]:
        """The pairs that have neighbours in each other, and how much they mingle, most first."""
        mixed = np.triu(mingling(self._graph, clusters, clusters.max() + 1), 1)
        pairs = [(a, b, mixed[a, b]) for a, b in np.argwhere(mixed).tolist()]
        return sorted(pairs, key=lambda pair: -pair[2])

    def _shares(self, clusters: Codes, cluster: int) -> Doubles:
        counts = np.bincount(self._labels[clusters == cluster], minlength=len(self._rivals))
        return np.asarray(counts / counts.sum())

    def _are_rivals(self, clusters: Codes, a: int, b: int) -> bool:
        return bool(self._shares(clusters, a) @ self._rivals @ self._shares(clusters, b) > 0.5)

    def _has_gap(self, clusters: Codes, a: int, b: int) -> bool:
        both = (clusters == a) | (clusters == b)
        return has_gap(self._reduced[both], clusters[both] == a, clusters[both] == b)
