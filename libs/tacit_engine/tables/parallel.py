"""Work on a table's columns side by side. Arrow and NumPy release the GIL."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

Result = TypeVar("Result")


def by_column(
    work: Callable[[str], Result],
    names: Sequence[str],
    progress: Callable[[float], None] = lambda _: None,
) -> dict[str, Result]:
    """The results in order. An error, of the work or of `progress`, drops the columns that wait."""
    pool, results = ThreadPoolExecutor(pa.cpu_count()), {}
    try:
        for done, (name, result) in enumerate(zip(names, pool.map(work, names), strict=True)):
            progress(done / len(names))
            results[name] = result
    finally:
        pool.shutdown(cancel_futures=True)
    return results
