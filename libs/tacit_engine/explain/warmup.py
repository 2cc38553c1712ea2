"""Pay for imports and compilation before a user is waiting."""

import numpy as np
import pyarrow as pa

from tacit_engine.explain.explanation import explain
from tacit_engine.knowledge.bins import Intervals
from tacit_engine.knowledge.conditions import Condition


def warm_up() -> None:
    rows = np.arange(16)
    condition = Condition(attribute="x", bins=Intervals(edges=(8,)), bars=(0,))
    explain(
        pa.table({"x": rows, "y": rows % 3}), ["x", "y"], [condition], rows[:8], rows[8:], True, 0
    )
