"""The bar chart of an attribute, and the classes that it suggests."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pyarrow as pa
from pydantic import Field

from tacit_engine.arrays import Codes, Rows
from tacit_engine.knowledge.binning import BinMethod, Binning, automatic_method, choose_bins
from tacit_engine.knowledge.bins import Bins, Intervals
from tacit_engine.knowledge.tree import MAX_CLASSES
from tacit_engine.model import Model
from tacit_engine.tables.columns import column_of, column_type
from tacit_engine.tables.features import feature_matrix


class SplitPlan(Model):
    """How to cut a class into subclasses."""

    attribute: str
    binning: Binning = Binning()
    groups: int | None = Field(None, ge=1, le=MAX_CLASSES)
    """How many classes K-means makes of the bars. Without it, each bar is a class."""
    missing: Literal["drop", "class"] = "drop"
    """Whether rows without a value leave the study or get a class of their own."""


class BarChart(Model):
    method: BinMethod
    """The method that made the bins; never `auto`."""
    bins: Bins
    labels: tuple[str, ...]
    counts: tuple[int, ...]
    classes: tuple[tuple[int, ...], ...]
    """The bars of each suggested class."""


def bar_chart(table: pa.Table, rows: Rows, plan: SplitPlan, attributes: Sequence[str]) -> BarChart:
    """Bin `rows` as planned. `attributes` are what K-means compares the bars by."""
    column = column_of(table, plan.attribute, rows)
    method = _method(column, plan)
    bins = choose_bins(column, plan.binning.model_copy(update={"method": method}))
    codes = bins.codes(column)
    counts = np.bincount(codes, minlength=bins.missing_bar + 1)
    filled: list[int] = np.flatnonzero(counts[: bins.missing_bar]).tolist()

    if plan.groups is not None and plan.groups < len(filled):
        compared = _compared(table, plan.attribute, attributes)
        classes = _cluster(table, rows, compared, codes, filled, plan.groups)
    elif plan.groups is None and method == "edges":
        # Typed edges make a class even where no row falls, so that a caller can count on it.
        classes = [[bar] for bar in range(bins.missing_bar)]
    else:
        classes = [[bar] for bar in filled]
    if isinstance(bins, Intervals):
        _close_gaps(classes, bins.missing_bar)
    if plan.missing == "class" and counts[bins.missing_bar]:
        classes.append([bins.missing_bar])
    return BarChart(
        method=method,
        bins=bins,
        labels=tuple(bins.labels()),
        counts=tuple(counts.tolist()),
        classes=tuple(tuple(sorted(bars)) for bars in classes),
    )


def _method(column: pa.ChunkedArray, plan: SplitPlan) -> BinMethod:
    if plan.binning.method != "auto":
        return plan.binning.method
    # Asked for a class per value, whole numbers are codes, however many there are.
    coded = plan.groups is None and pa.types.is_integer(column.type)
    return (
        "categories" if coded and len(column.unique()) < MAX_CLASSES else automatic_method(column)
    )


def _compared(table: pa.Table, attribute: str, attributes: Sequence[str]) -> list[str]:
    others = [name for name in attributes if name != attribute]
    others = [name for name in others if column_type(column_of(table, name)) != "text"]
    # A category's own one-hot puts all its bars equally far apart, which says nothing.
    return [*others, attribute] if column_type(table[attribute]) == "number" else others


def _cluster(
    table: pa.Table, rows: Rows, compared: list[str], codes: Codes, bars: list[int], groups: int
) -> list[list[int]]:
    """K-means over the bars' mean standardised attributes, each bar weighing as its rows do."""
    from sklearn.cluster import KMeans  # Takes a second to import.

    weights = np.bincount(codes)[bars]
    means = []
    if compared:
        columns = feature_matrix(table, compared, rows, "standard").T
        means = [np.bincount(codes, column)[bars] / weights for column in columns]
    # The bars' order parts those that are otherwise alike, so there are always enough to group.
    order = np.linspace(0, 1e-3, len(bars))
    found = KMeans(groups, n_init=10, random_state=0).fit_predict(
        np.column_stack([*means, order]), sample_weight=weights
    )
    return sorted(np.array(bars)[found == group].tolist() for group in np.unique(found))


def _close_gaps(classes: list[list[int]], intervals: int) -> None:
    """Give each empty interval to the class below it, so that conditions have no holes."""
    owners = {bar: bars for bars in classes for bar in bars}
    owner = classes[0] if classes else []
    for bar in range(intervals):
        if bar in owners:
            owner = owners[bar]
        else:
            owner.append(bar)
