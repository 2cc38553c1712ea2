"""Small tables with a known truth, and the trees that claim it."""

import numpy as np
import pyarrow as pa

from tacit_engine.knowledge.bins import Intervals
from tacit_engine.knowledge.editing import split_node


def table_of(points, **attributes):
    """The table, and its features' names. Strings become categories."""
    features = {f"x{index}": column for index, column in enumerate(np.transpose(points))}
    columns = {name: pa.array(values) for name, values in attributes.items()}
    encoded = {n: c.dictionary_encode() for n, c in columns.items() if pa.types.is_string(c.type)}
    return pa.table(features | columns | encoded), list(features)


def by_codes(tree, node, attribute, classes=2):
    """Split a node into a class for each of the values 0, 1, 2 and so on."""
    bins = Intervals(edges=range(1, classes))
    return split_node(tree, node, attribute, bins, [[bar] for bar in range(classes)])
