"""The projection methods, behind one signature."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.devices import Device
from tacit_engine.progress import Progress, portion
from tacit_engine.projection.geometry import principal_plane
from tacit_engine.projection.graph import fuzzy_graph
from tacit_engine.projection.islands import find_islands, within
from tacit_engine.projection.layout import CACHED_POINTS, optimise
from tacit_engine.projection.methods import Method
from tacit_engine.projection.neighbours import nearest_neighbours
from tacit_engine.projection.placement import place

NEIGHBOURHOOD = 15
"""UMAP's `n_neighbors`, which counts the point itself."""
_START_RADIUS = np.float32(4)
_JITTER = 1e-3
_STRIP_WIDTH = 0.25
_PERPLEXITY = 30
_TSNE_ITERATIONS = 600


@dataclass(frozen=True)
class Problem:
    """At least four points to lay out, none of which repeats another's features and class."""

    points: Floats
    width: int
    """The coordinates of `points` after this many are the classes' own."""
    labels: Codes
    start: Floats
    """Points × 2, with a root-mean-square radius near 1."""
    seed: int
    device: Device

    @property
    def neighbourhood(self) -> int:
        return min(NEIGHBOURHOOD, len(self.points) - 1)

    def jittered_start(self) -> Floats:
        """No force can part two points that start on the same spot."""
        noise = np.random.default_rng(self.seed).normal(0, _JITTER, self.start.shape)
        return self.start + noise.astype(np.float32)


def _umap(problem: Problem, progress: Progress) -> Floats:
    """Every stage chases edges, which is faster if neighbours lie together in memory."""
    if len(problem.points) <= CACHED_POINTS:
        return _umap_in_order(problem, progress)
    x, y = problem.start.T
    order = (np.floor(x / _STRIP_WIDTH) + np.tanh(y) / 2).argsort()
    parts = {name: getattr(problem, name).take(order, 0) for name in ("points", "labels", "start")}
    layout = np.empty_like(problem.start)
    layout[order] = _umap_in_order(replace(problem, **parts), progress)
    return layout


def _umap_in_order(problem: Problem, progress: Progress) -> Floats:
    rng = np.random.default_rng(problem.seed)
    count, device = problem.neighbourhood - 1, problem.device
    neighbours = nearest_neighbours(problem.points, count, rng, portion(progress, 0, 0.4), device)
    graph = fuzzy_graph(neighbours, device)
    progress(0.45, "Finding the clusters")
    islands = find_islands(graph, neighbours, problem.labels)
    start = _START_RADIUS * problem.jittered_start()
    layout = optimise(
        within(graph, islands), islands, start, rng, portion(progress, 0.5, 1), device
    )
    # The classes' own coordinates lengthen every distance between classes alike. That changes no
    # order, but a plane could show it only by bending the picture into a ring.
    return place(layout, islands, problem.points[:, : problem.width], problem.start)


def _umap_learn(problem: Problem, progress: Progress) -> Floats:
    progress(0, "Running umap-learn")
    umap = import_module("umap")  # Only now: on a new machine, it compiles for over a minute.
    model = umap.UMAP(
        n_neighbors=problem.neighbourhood,
        init=_START_RADIUS * problem.jittered_start(),
        compatibility_layout=False,
        optimizer="adam",
        random_state=problem.seed,
        n_jobs=1,
    )
    return np.asarray(model.fit_transform(problem.points), np.float32)


def _tsne(problem: Problem, progress: Progress) -> Floats:
    progress(0, "Running t-SNE")
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    model = TSNE(
        perplexity=min(_PERPLEXITY, (len(problem.points) - 1) / 3),
        init=1e-4 * problem.jittered_start(),  # The scale of scikit-learn's own start.
        max_iter=_TSNE_ITERATIONS,
        random_state=problem.seed,
    )
    # Its threads spin at thousands of barriers, which is 100 times slower on cores that are busy.
    with threadpool_limits(1):
        return np.asarray(model.fit_transform(problem.points), np.float32)


def _pca(problem: Problem, progress: Progress) -> Floats:
    progress(0, "Running PCA")
    return principal_plane(problem.points)


REDUCERS: dict[Method, Callable[[Problem, Progress], Floats]] = {
    "umap": _umap,
    "umap-learn": _umap_learn,
    "tsne": _tsne,
    "pca": _pca,
}
