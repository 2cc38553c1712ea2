"""What every format shares: column names, and how each type is stored."""

import unicodedata
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.tables.notes import Notes, quoted

Columns: TypeAlias = dict[str, pa.Array]
"""What a format's reader gives: columns of the four types, and of vectors."""

LARGEST_EXACT_INTEGER = 2**53
"""Above this, neighbouring integers are one and the same float, here and in the browser."""
LONG_INTEGERS = "kept as text, because the numbers have too many digits to stay exact"
FEW_LEVELS = 20
"""Strings with no more distinct values than this are a category, even if none repeats."""
LARGE_TABLE_CELLS = 10_000_000
"""Larger tables get narrow integers. Others keep 64 bits, which a user's sums cannot overflow."""


def distinct_names(given: Sequence[str], notes: Notes) -> list[str]:
    """Tidy names, with a number added to each repeat and a name made up for each blank."""
    tidy = [" ".join(unicodedata.normalize("NFC", name).split()) for name in given]
    reserved = set(tidy)
    names: dict[str, None] = {}
    for position, wanted in enumerate(tidy, start=1):
        name = stem = wanted or f"column {position}"
        copy = 1
        while name in names or (name != wanted and name in reserved):
            copy += 1
            name = f"{stem} ({copy})"
        if name != wanted:
            reason = f"an earlier column is also called {quoted(wanted)}"
            notes.about(name, f"named so because {reason if wanted else 'the file gives no name'}")
        names[name] = None
    return list(names)


def category_or_text(strings: pa.Array) -> pa.Array:
    """A category when the values are few or mostly repeats, and otherwise text."""
    encoded = strings.dictionary_encode()
    present = len(strings) - strings.null_count
    return encoded if len(encoded.dictionary) <= max(FEW_LEVELS, present // 2) else strings


def date_or_timestamp(moments: pa.Array) -> pa.Array:
    """Dates, when every time of day is midnight."""
    days = moments.cast(pa.date32())
    return days if days.cast(moments.type).equals(moments) else moments


def narrowed(column: pa.Array) -> pa.Array:
    """An integer column in the smallest signed type that holds it; any other as it is."""
    if not pa.types.is_integer(column.type) or column.null_count == len(column):
        return column
    low, high = (bound.as_py() for bound in pc.min_max(column).values())
    return column.cast(pa.from_numpy_dtype(np.min_scalar_type(min(low, -abs(high) - 1))))
