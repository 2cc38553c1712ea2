"""Names for the array types that cross module boundaries."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Codes: TypeAlias = NDArray[np.int32]
"""A small integer per row: a class, a bar or a category."""
Rows: TypeAlias = NDArray[np.int64]
"""Row positions in a table, ascending."""
Mask: TypeAlias = NDArray[np.bool_]
