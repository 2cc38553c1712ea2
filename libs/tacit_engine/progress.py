"""One callback carries both progress and cancellation."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[float, str], None]
"""Takes the fraction done and the name of the current stage. It cancels the work by raising."""


def silent(fraction: float, stage: str) -> None:
    """The `Progress` of work that nobody watches."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Report a step's own 0 to 1 as `start` to `end` of the whole."""
    return lambda fraction, stage: progress(start + fraction * (end - start), stage)
