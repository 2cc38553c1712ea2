"""The values that options take. The command line imports these, so nothing heavy belongs here."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

Method = Literal["umap", "umap-learn", "tsne", "pca"]
Scaling = Literal["standard", "log", "rank", "none", "cosine"]
DateOrder = Literal["day_first", "month_first"]
DecimalMark = Literal[".", ","]


class ReadOptions(TypedDict, total=False):
    """Corrections to what the reader finds by itself."""

    sheet: str | None
    """Which of the file's tables to read, out of `table.understood["sheets"]`."""
    encoding: str | None
    separator: str | None
    """One character. A space stands for any run of spaces and tabs."""
    header_row: int | None
    """The file's row, counted from 1, that holds the column names; 0 when none does."""
    all_rows: bool
    """Keep the rows that look like units, totals or footnotes."""
    missing: str | float | Iterable[str | float] | None
    """More values that mean "missing", in any column, such as -200."""
    types: Mapping[str, str] | None
    """By column name: "number", "category", "date" or "text"."""
    date_order: DateOrder | None
    decimal_mark: DecimalMark | None
