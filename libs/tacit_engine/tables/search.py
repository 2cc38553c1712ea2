"""Find the rows that mention some text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.arrays import Mask, Rows
from tacit_engine.tables.columns import column_type


def matching_rows(table: pa.Table, text: str, identifiers: list[str]) -> Rows:
    """Rows with `text` inside a category or text cell, in any case, or equal to a numeric id."""
    found = np.zeros(table.num_rows, np.bool_)
    for name, column in zip(table.column_names, table.columns, strict=True):
        if column_type(column) in ("category", "text"):
            found |= np.concatenate([_mentions(chunk, text) for chunk in column.chunks])
        elif name in identifiers:
            found |= pc.equal(column.cast(pa.string()), text).fill_null(False).to_numpy()
    return np.flatnonzero(found)


def _mentions(cells: pa.Array, text: str) -> Mask:
    if pa.types.is_dictionary(cells.type):
        hits = pc.match_substring(cells.dictionary, text, ignore_case=True).take(cells.indices)
    else:
        hits = pc.match_substring(cells, text, ignore_case=True)
    return np.asarray(hits.fill_null(False))
