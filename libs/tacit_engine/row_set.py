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

    def rows(self) -> Rows:
        return np.flatnonzero(np.unpackbits(np.frombuffer(base64.b64decode(self.bits), np.uint8)))
