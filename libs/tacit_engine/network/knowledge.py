"""What the analyst tells the network: a class for each row, and how much that should count."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tacit_engine.arrays import Codes
from tacit_engine.errors import InputError


@dataclass(frozen=True)
class Knowledge:
    labels: Codes
    """Numbered without gaps."""
    clr: float

    @classmethod
    def none(cls, rows: int) -> Self:
        return cls(np.zeros(rows, np.int32), 0)

    @classmethod
    def checked(cls, labels: Codes, clr: float, rows: int) -> Self:
        """At CLR 0 or with a single class, the labels are dropped here, so they cannot leak."""
        if not 0 <= clr <= 1:
            raise InputError(f"The CLR is {clr}, but it is a ratio. Give a value from 0 to 1.")
        if labels.shape != (rows,):
            raise InputError(f"There are {labels.size} labels for {rows} rows. Give one per row.")
        if labels.min() < 0:
            raise InputError("Some rows have no class. Give them one, or leave them out.")
        occurs = np.bincount(labels) > 0
        if clr == 0 or occurs.sum() == 1:
            return cls.none(rows)
        return cls((occurs.cumsum(dtype=np.int32) - 1)[labels], clr)
