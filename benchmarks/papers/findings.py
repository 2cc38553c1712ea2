"""A paper's finding, what was measured for it, and the verdict that follows."""

from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.harness import Row


class Finding(NamedTuple):
    claim: str
    measured: str
    checks: Sequence[bool]
    """One for each part of the claim, or for each time that it was tried."""

    @property
    def verdict(self) -> str:
        return "does not" if not any(self.checks) else "agrees" if all(self.checks) else "partly"

    @property
    def row(self) -> Row:
        return {"The paper finds": self.claim, "Measured": self.measured, "Tacit": self.verdict}
