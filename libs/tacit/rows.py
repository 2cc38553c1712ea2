"""The ways in which a caller may name rows."""

from collections.abc import Callable, Iterator, Set
from typing import TYPE_CHECKING, Any

from tacit.errors import TacitError

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike


def positions(rows: Any, table_rows: int, shown: Callable[[], "ArrayLike"] = list) -> list[int]:
    """From positions, or from a boolean mask over the table or the rows that a view has `shown`."""
    import numpy as np

    values = np.asarray(list(rows) if isinstance(rows, Set | Iterator) else rows)
    if values.ndim != 1 or (values.size and values.dtype.kind not in "biu"):
        raise TacitError("Name rows by their positions, such as `frame.index`, or by a mask.")
    if values.dtype.kind != "b":
        return list(values.tolist())
    if hasattr(rows, "iloc") and _are_positions(rows.index, table_rows):
        masked = np.asarray(rows.index)
    else:
        masked = np.arange(table_rows) if len(values) == table_rows else np.asarray(shown())
    if len(masked) != len(values):
        raise TacitError("A mask needs a value for each row of the view, or of the table.")
    return list(masked[values].tolist())


def _are_positions(index: "pd.Index[Any]", table_rows: int) -> bool:
    """The frames that Tacit returns are indexed by position. The user's own may not be."""
    if index.dtype.kind not in "iu" or not index.is_unique:
        return False
    return index.name == "row" or (index.min() >= 0 and index.max() < table_rows)
