"""Where work runs, and where it goes on when a GPU's memory runs out.

torch is imported only when needed, since word2vec on the CPU does without it.
"""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from numpy.typing import NDArray

from tacit_engine.errors import InputError

if TYPE_CHECKING:
    from torch import Tensor

Result = TypeVar("Result")

WHOLE_PIECE = 1 << 28
_SMALL_PIECE = 1 << 22
_NO_MEMORY = re.compile("out of memory|ALLOC_FAILED")
"""torch's allocator, the driver and cuBLAS each raise an error of another class."""


@dataclass(frozen=True)
class Device:
    name: str = "cpu"
    """As torch spells it. Any other than "cpu" takes the GPU's code, so "cpu:0" can test that."""
    triton: bool = False
    """Whether word2vec and the layout run here too, as Triton kernels."""
    piece: int = WHOLE_PIECE
    """The most numbers in one temporary array."""
    notes: tuple[str, ...] = ()
    """Why this is less than what the worker was given."""

    @property
    def is_gpu(self) -> bool:
        return self.name != "cpu"

    @property
    def label(self) -> str:
        """What a result records: "cpu", or the card's name."""
        if not self._is_cuda:
            return self.name
        import torch

        return torch.cuda.get_device_name(self.name)

    def put(self, array: NDArray[Any]) -> "Tensor":
        """A copy on this device."""
        import torch

        return torch.tensor(array, device=self.name)

    def selected(self) -> AbstractContextManager[object]:
        """Triton launches on the thread's current card, wherever its arguments are."""
        import torch

        return torch.cuda.device(self.name) if self._is_cuda else nullcontext()

    def own_stream(self) -> AbstractContextManager[object]:
        """A queue on the card for this thread's work, which then runs beside other threads'."""
        import torch

        if not self._is_cuda:
            return nullcontext()
        return torch.cuda.stream(torch.cuda.Stream(self.name))  # type: ignore[no-untyped-call]

    @property
    def _is_cuda(self) -> bool:
        return self.name.startswith("cuda")

    def reduced(self) -> "Device":
        """What to try after running out of memory here."""
        if self.piece > _SMALL_PIECE:
            note = "The GPU ran out of memory, so this was made in smaller pieces."
            return replace(self, piece=_SMALL_PIECE, notes=(note,))
        return Device(notes=("The GPU ran out of memory, so this was made on the CPU.",))


CPU = Device()


def find_device(wanted: str, triton: bool) -> Device:
    """The device for "cpu", "cuda", "cuda:N", or "auto", which is the first GPU if there is one."""
    if wanted == "cpu":
        return CPU
    import torch

    if wanted == "auto":
        return Device("cuda:0", triton) if torch.cuda.is_available() and _runs("cuda:0") else CPU
    if (number := int(wanted.partition(":")[2] or 0)) < torch.cuda.device_count():
        return Device(f"cuda:{number}", triton)
    raise InputError(
        f"This worker was told to use {wanted}, which torch {torch.__version__} cannot find. "
        "Check the driver and that torch is built for CUDA, or start the worker with --device cpu."
    )


def _runs(name: str) -> bool:
    """torch also calls a card available that is too old for its kernels."""
    import torch

    try:
        return bool(torch.ones(1, device=name).any())
    except RuntimeError:
        return False


def persevere(
    device: Device, work: Callable[[Device], Result], release: Callable[[], None] = lambda: None
) -> Result:
    """Do the work, on ever less if memory runs out. `release` frees what the caller can spare."""
    while True:
        try:
            return work(device)
        except RuntimeError as error:
            if not (device.is_gpu and _NO_MEMORY.search(str(error))):
                raise
        # Out here, the traceback no longer holds the failed attempt's arrays.
        release()
        device = device.reduced()
