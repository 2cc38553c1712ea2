"""The ways in which one column of text can be read."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import pyarrow as pa

Convention: TypeAlias = Literal[".", ",", "day_first", "month_first"]


@dataclass(frozen=True)
class Reading:
    values: pa.Array
    convention: Convention | None = None
    """The decimal mark or date order that this reading assumes, if it assumes one."""
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Readings:
    """One reading, or two when the column fits both decimal marks or both date orders."""

    candidates: list[Reading]
    example: str = ""
    """A cell on which two candidates disagree."""
