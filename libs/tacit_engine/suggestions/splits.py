"""Which knowledge does the data support? Each attribute's best cut, by the evidence measure.

Every cut has two sides, so all scores share a scale. The whole search is repeated on shuffled
attributes, and a cut has to stand out more than any that those searches find.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Codes, Doubles, Floats, Rows
from tacit_engine.knowledge.binning import Binning, choose_bins, roundest_between
from tacit_engine.knowledge.bins import Bins, Intervals
from tacit_engine.knowledge.evidence import FEW_ROWS, MAX_SAMPLE
from tacit_engine.knowledge.neighbour_vote import (
    PERMUTATIONS,
    SIGNIFICANCE,
    distinct_rows,
    neighbour_graph,
    p_value,
    squared_distances,
)
from tacit_engine.progress import Progress, silent
from tacit_engine.suggestions.cut_scores import cut_scores
from tacit_engine.suggestions.results import Cut, SuggestedSplit, SuggestedSplits
from tacit_engine.suggestions.space import leading_components, some_of
from tacit_engine.tables.columns import column_of, column_type, numbers
from tacit_engine.tables.features import Scaling, feature_matrix
from tacit_engine.wording import counted, listed

_CHANCE = 0.5
_QUANTILES = 24
_FEW_VALUES = 5
"""A number with no more values is cut like a category, to read “kids = 0” and not “kids < 1”."""
_COMPONENTS = 16
"""Categories are put in order within this many principal components."""
_STAGE = "Trying the attributes"


@dataclass(frozen=True)
class _Search:
    attribute: str
    bins: Bins
    low: list[int]
    """The bars on one side of the best cut."""
    scores: Doubles
    """For the true values and then for each shuffle, the score of every cut."""

    def prominence(self, rows: int) -> Doubles:
        """Each best score in standard deviations, which are at least the sampling error.

        Luck scores high on an attribute that few rows have, and must not hide the others.
        """
        best = self.scores.max(axis=1, initial=_CHANCE)
        return np.asarray((best - best.mean()) / max(best.std(), _CHANCE / rows**0.5))


def suggest_splits(
    table: pa.Table,
    features: Sequence[str],
    scaling: Scaling,
    rows: Rows,
    attributes: Sequence[str],
    seed: int,
    progress: Progress = silent,
) -> SuggestedSplits:
    """The attributes by which the features can tell `rows` apart, best first."""
    tried = [name for name in attributes if name not in features]
    notes = []
    if circular := [name for name in attributes if name in features]:
        notes.append(f"Left out {listed(circular)}: a feature always predicts itself.")
    if not tried or len(rows) == 0:
        lack = "no rows to split" if tried else "no attributes to try. Choose some"
        return SuggestedSplits(splits=(), summary=f"There are {lack}.", notes=tuple(notes))
    if len(rows) > MAX_SAMPLE:
        notes.append(f"Scored on a random {MAX_SAMPLE:,} of the {len(rows):,} rows.")

    progress(0, _STAGE)
    rng = np.random.default_rng(seed)
    sampled = rows[some_of(len(rows), rng)]
    sample = _Sample(feature_matrix(table, features, sampled, scaling), rng)
    if sample.size < FEW_ROWS:
        summary = f"The features have only {counted(sample.size, 'distinct row')} here: too few."
        return SuggestedSplits(splits=(), summary=summary, notes=tuple(notes))
    searches = []
    for done, name in enumerate(tried):
        progress(done / len(tried), _STAGE)
        column = column_of(table, name, sampled)
        # A date's bars come from all the rows, as they will when the split is made.
        bins = _bins(column_of(table, name, rows) if column_type(column) == "date" else column)
        if search := sample.search(name, column, bins):
            searches.append(search)

    luckiest = np.max([s.prominence(sample.size)[1:] for s in searches], axis=0, initial=0)
    splits = [
        _suggestion(column_of(table, search.attribute, rows), search, p)
        for search in sorted(searches, key=lambda search: -search.scores[0].max())
        if (p := p_value(search.prominence(sample.size)[0], luckiest)) <= SIGNIFICANCE
    ]
    among = counted(len(tried), "attribute")
    summary = (
        f"Of {among}, the data supports {len(splits)}, and {splits[0].cut.attribute} best."
        if splits
        else f"Of {among}, none splits these rows better than the luckiest of so many cuts would."
    )
    return SuggestedSplits(splits=tuple(splits), summary=summary, notes=tuple(notes))


class _Sample:
    """Distinct rows in random order, with the shuffles that all attributes share."""

    def __init__(self, points: Floats, rng: np.random.Generator) -> None:
        order = rng.permutation(len(points))
        self._chosen = order[distinct_rows(np.ascontiguousarray(points[order]))]
        points = points[self._chosen] / (np.abs(points).max() or 1)
        self.size = len(points)
        self._distances = squared_distances(points)
        self._graph = neighbour_graph(self._distances)
        self._components = leading_components(points, _COMPONENTS, rng)
        self._shuffles = np.tile(np.arange(len(points)), (1 + PERMUTATIONS, 1))
        rng.permuted(self._shuffles[1:], axis=1, out=self._shuffles[1:])

    def search(self, attribute: str, column: pa.ChunkedArray, bins: Bins) -> _Search | None:
        codes = bins.codes(column)[self._chosen]
        present = codes != bins.missing_bar
        bars = np.unique(codes[present])
        if len(bars) < 2 or present.sum() < FEW_ROWS:
            return None
        # Rows without a value would leave the study, so they neither vote nor count.
        graph = self._graph
        if not present.all():
            graph = neighbour_graph(self._distances[present][:, present])
        shuffles = self._shuffles[present[self._shuffles]].reshape(1 + PERMUTATIONS, -1)
        orderings = np.searchsorted(bars, codes).astype(np.int32)[shuffles]
        places = np.arange(len(bars))[None]
        if not isinstance(bins, Intervals) and len(bars) > 2:
            places = _places(self._components[present], orderings)
            orderings = np.take_along_axis(places, orderings, axis=1).astype(np.int32)
        nearest = graph.indices.astype(np.int32).reshape(graph.shape[0], -1)
        scores = cut_scores(nearest, graph.data[: nearest.shape[1]], orderings, len(bars))
        return _Search(attribute, bins, bars[places[0] <= scores[0].argmax()].tolist(), scores)


def _bins(column: pa.ChunkedArray) -> Bins:
    """A number is cut at the roundest value between each two of its quantiles."""
    if column_type(column) != "number":
        return choose_bins(column, Binning())
    values = np.sort(numbers(column.drop_null()))
    if len(np.unique(values)) <= _FEW_VALUES:
        return choose_bins(column, Binning(method="categories"))
    marks = np.unique(
        values[np.linspace(0, len(values) - 1, min(len(values), _QUANTILES), dtype=int)]
    )
    return Intervals(edges=tuple(roundest_between(low, high) for low, high in pairwise(marks)))


def _places(points: Floats, labellings: Codes) -> Rows:
    """Labellings × categories: each one's place along the axis on which their means differ most."""
    sizes = np.bincount(labellings[0])
    by_category = np.argsort(labellings.astype(np.uint8), axis=1, kind="stable")
    points = points - points.mean(axis=0)
    starts = np.cumsum(sizes) - sizes
    means = np.array([np.add.reduceat(points[order], starts) for order in by_category])
    means /= sizes[:, None]
    axes = np.linalg.eigh(means.mT @ (means * sizes[:, None]))[1][:, :, -1]
    places: Rows = np.matvec(means, axes).argsort(axis=1).argsort(axis=1)
    return places


def _suggestion(column: pa.ChunkedArray, search: _Search, p: float) -> SuggestedSplit:
    bins = search.bins
    classes: list[tuple[int, ...]]
    if isinstance(bins, Intervals):
        bins = Intervals(edges=(bins.edges[max(search.low)],))
        binning, classes = Binning(method="edges", edges=bins.edges), [(0,), (1,)]
    else:
        binning = Binning(method=bins.part or "categories", values=bins.values)
        filled = np.flatnonzero(np.bincount(bins.codes(column))[: bins.missing_bar]).tolist()
        classes = sorted([tuple(search.low), tuple(b for b in filled if b not in search.low)])
    return SuggestedSplit(
        cut=Cut(attribute=search.attribute, binning=binning, classes=tuple(classes)),
        conditions=tuple(bins.describe(search.attribute, bars) for bars in classes),
        score=search.scores[0].max(),
        p_value=p,
    )
