"""Progress bars, on standard error and only where someone watches."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_BYTES = 2**23
"""Smaller files travel too fast for a bar."""


def progress_bars() -> "Progress":
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    console = Console(stderr=True)
    return Progress(
        # A description may hold a file's name, in which brackets are not markup.
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        # In a notebook a bar is a widget, and without their package only a warning.
        disable=not (find_spec("ipywidgets") if console.is_jupyter else console.is_terminal),
    )


@contextmanager
def transferring(
    description: str, chunks: Iterator[bytes], size: int | None
) -> Iterator[Iterator[bytes]]:
    """The same chunks, which move a bar as they are taken."""
    if size is not None and size < _QUIET_BYTES:
        yield chunks
        return
    with progress_bars() as bars:
        task = bars.add_task(description, total=size)

        def counted() -> Iterator[bytes]:
            for chunk in chunks:
                bars.advance(task, len(chunk))
                yield chunk

        yield counted()
