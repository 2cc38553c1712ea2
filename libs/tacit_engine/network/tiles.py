"""Run torch on tiles of rows."""

from collections.abc import Callable, Iterator, Sequence

import torch

from tacit_engine.devices import Device
from tacit_engine.threads import Result, in_parallel


def each_tile(
    work: Callable[[int], Result], starts: Sequence[int], device: Device
) -> Iterator[Result]:
    """On a CPU, a tile per core: its operations are too small for torch to share out."""

    def alone(start: int) -> Result:
        torch.set_num_threads(1)
        return work(start)

    return map(work, starts) if device.is_gpu or len(starts) == 1 else in_parallel(alone, starts)
