"""Spread work over the cores.

Kernels are serial and release the GIL, and a pool of plain threads runs them. Numba's own parallel
layer compiles several times more slowly, and aborts when two threads enter it. It and torch's also
spin at their barriers when another process wants the same cores.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numba

Task = TypeVar("Task")
Result = TypeVar("Result")

THREADS: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
"""The cores that this process may use, unless NUMBA_NUM_THREADS says otherwise."""
_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="engine")


def in_parallel(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """The results in order. Tasks that have not started are dropped if the caller stops reading."""
    return map(work, tasks) if len(tasks) == 1 else _pool.map(work, tasks)
