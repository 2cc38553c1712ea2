"""Two groups' distributions over one column, on shared bars."""

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Rows
from tacit_engine.knowledge.binning import Binning, automatic_method, choose_bins, ranked_levels
from tacit_engine.knowledge.bins import Bins, Intervals, Levels
from tacit_engine.model import Model
from tacit_engine.tables.columns import column_of, column_type

_BARS = 16


class Distribution(Model):
    column: str
    labels: tuple[str, ...]
    edges: tuple[float, ...] | None
    """For a histogram, the boundaries between its first `len(edges) + 1` bars."""
    a: tuple[int, ...]
    """The rows of group A in each bar."""
    b: tuple[int, ...]


def distribution(table: pa.Table, name: str, rows_a: Rows, rows_b: Rows) -> Distribution:
    column = column_of(table, name).take(np.concatenate([rows_a, rows_b]))
    bins = _bins(column)
    a, b = (
        np.bincount(codes, minlength=bins.missing_bar + 1)
        for codes in np.split(bins.codes(column), [len(rows_a)])
    )
    edges = bins.edges if isinstance(bins, Intervals) else None
    intervals = 0 if edges is None else bins.missing_bar
    shown = [bar for bar in range(len(a)) if bar < intervals or a[bar] or b[bar]]
    labels = bins.labels()
    return Distribution(
        column=name,
        labels=tuple(labels[bar] for bar in shown),
        edges=edges,
        a=tuple(a[shown].tolist()),
        b=tuple(b[shown].tolist()),
    )


def _bins(column: pa.ChunkedArray) -> Bins:
    if column_type(column) in ("category", "text"):
        return Levels(values=tuple(value for value, _ in ranked_levels(column)[:_BARS]))
    return choose_bins(column, Binning(method=automatic_method(column), count=_BARS))
