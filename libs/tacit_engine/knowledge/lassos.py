"""Bars that were drawn on a picture. Unlike an attribute's bins, they fit only their own table."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
import pyarrow as pa
from pydantic import Field, model_validator

from tacit_engine.arrays import Codes
from tacit_engine.errors import InputError
from tacit_engine.model import Model
from tacit_engine.row_set import RowSet
from tacit_engine.wording import listed

MAX_LASSOS = 32
LASSO = "lasso"
"""What a split by lassos gives as its attribute."""
REST = 0
"""The bar of the rows that no lasso holds."""


class Lassos(Model):
    """A bar for the rest, and then one per lasso. A row belongs to the last that holds it."""

    kind: Literal["lassos"] = "lassos"
    table_rows: int = Field(ge=1, lt=2**31)
    """The length of the table that they were drawn on."""
    lassos: tuple[RowSet, ...] = Field(max_length=MAX_LASSOS)

    @model_validator(mode="after")
    def _within_the_table(self) -> Self:
        # A character holds six bits, and the last group of four is padded.
        if any(6 * (len(lasso.bits) - 4) > self.table_rows for lasso in self.lassos):
            raise ValueError("a lasso holds rows beyond the table's end")
        return self

    @property
    def last_bar(self) -> int:
        return len(self.lassos)

    def codes(self, table: pa.Table) -> Codes:
        if table.num_rows != self.table_rows:
            raise InputError(
                "This tree has a class that was drawn on another table, whose rows do not carry "
                "over. Merge that split away, and draw the class again."
            )
        bars = np.full(table.num_rows, REST, np.int32)
        for bar, lasso in enumerate(self.lassos, 1):
            rows = lasso.rows()
            bars[rows[rows < table.num_rows]] = bar
        return bars

    def describe(self, attribute: str, bars: Sequence[int]) -> str:
        return listed(
            ["not lassoed" if bar == REST else f"{attribute} {bar}" for bar in bars], "or"
        )
