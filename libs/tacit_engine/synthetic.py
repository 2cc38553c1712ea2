"""The paper's synthetic case, whose structure is known in advance."""

import numpy as np
import pyarrow as pa

_OFFSETS = {"A": 0.0, "B": 0.4, "C": 1.0, "D": 2.2}
_ROWS_PER_GROUP = 250


def four_groups(seed: int) -> pa.Table:
    """Five features, uniform from the group's offset to one above it."""
    groups = np.repeat(list(_OFFSETS), _ROWS_PER_GROUP)
    offsets = np.repeat(list(_OFFSETS.values()), _ROWS_PER_GROUP)
    values = np.random.default_rng(seed).random((5, len(groups))) + offsets
    features = {f"x{index}": column.round(4) for index, column in enumerate(values, 1)}
    return pa.table({"group": pa.array(groups).dictionary_encode(), **features})
