"""Vectors, such as sentence embeddings. A table holds `x` as the number columns x[0], x[1], …"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.tables.columns import column_type

_COORDINATE = re.compile(r"(.+)\[\d+\]")


def vectors_in(table: pa.Table) -> dict[str, list[str]]:
    """Each vector's columns. Going by names, a table keeps its vectors through any export."""
    found = defaultdict(list)
    for field in table.schema:
        if (match := _COORDINATE.fullmatch(field.name)) and column_type(field) == "number":
            found[match[1]].append(field.name)
    taken = set(table.column_names)
    return {
        vector: names
        for vector, names in found.items()
        if len(names) > 1 and f"{vector}[0]" in taken and vector not in taken
    }


def spelled_out(names: Iterable[str], table: pa.Table) -> list[str]:
    """The names without repeats, and with each vector's columns in place of its name."""
    vectors = vectors_in(table)
    return list(dict.fromkeys(column for name in names for column in vectors.get(name, [name])))


def as_vectors(lists: pa.Array) -> pa.FixedSizeListArray | None:
    """The column with a fixed length, if it holds lists of numbers that are all equally long."""
    item = getattr(lists.type, "value_type", pa.null())
    is_numbers = pa.types.is_floating(item) or pa.types.is_integer(item)
    if not is_numbers or not pa.types.is_nested(lists.type):
        return None
    lengths = pc.list_value_length(lists)
    # An empty list is a missing vector.
    found = set(lengths.drop_null().unique().to_pylist()) - {0}
    if len(found) != 1:
        return None
    if pc.min(lengths).as_py() == 0:
        lists = pc.if_else(pc.equal(lengths, 0), None, lists)
    return lists.cast(pa.list_(item, found.pop()))


def coordinates(name: str, vectors: pa.FixedSizeListArray) -> Iterator[tuple[str, pa.Array]]:
    size = vectors.type.list_size
    matrix = np.asarray(vectors.values[vectors.offset * size :][: len(vectors) * size])
    missing = np.asarray(vectors.is_null()) if vectors.null_count else None
    for position, values in enumerate(np.ascontiguousarray(matrix.reshape(-1, size).T)):
        yield f"{name}[{position}]", pa.array(values, mask=missing)
