"""Pay for imports and compilation before a user is waiting."""

import numpy as np
import pyarrow as pa

from tacit_engine.explain import warmup
from tacit_engine.suggestions.space import Neighbourhoods
from tacit_engine.suggestions.splits import suggest_splits


def warm_up() -> None:
    warmup.warm_up()
    rows = np.arange(32)
    table = pa.table({"x": rows, "y": rows % 3})
    suggest_splits(table, ["x"], "standard", rows, ["y"], seed=0)
    Neighbourhoods.of(table, ["x"], "standard", rows, seed=0)
