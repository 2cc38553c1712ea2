"""A set of rows that travels and is stored as JSON."""

import base64
from typing import Self

import numpy as np
from pydantic import field_validator

from tacit_engine.arrays import Rows
from tacit_engine.model import Model


class RowSet(Model):
    """Row positions as a bit each, which keeps half a million of them small."""

    bits: str
    """In Base64. Row 0 is the highest bit of the first byte."""

    @field_validator("bits")
    @classmethod
    def _decodes(cls, bits: str) -> str:
        base64.b64decode(bits, validate=True)
        return bits

    @classmethod
    def of(cls, rows: Rows) -> Self:
        mask = np.zeros(rows.max(initial=-1) + 1, np.bool_)
        mask[rows] = True
        return cls(bits=base64.b64encode(np.packbits(mask).tobytes()).decode())

    def end(self) -> int:
        """One past the last row."""
        packed = base64.b64decode(self.bits).rstrip(b"\0")
        return 8 * len(packed) - f"{packed[-1]:08b}"[::-1].index("1") if packed else 0

    def rows(self) -> Rows:
        return np.flatnonzero(np.unpackbits(np.frombuffer(base64.b64decode(self.bits), np.uint8)))
