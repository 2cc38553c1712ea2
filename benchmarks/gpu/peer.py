"""TorchDR's UMAP, with 15 neighbours and its other defaults."""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from benchmarks.harness import Timing, once
from tacit_engine.arrays import Floats

_WARM_UP_ROWS = 10_000


def by_torchdr(embedding: Floats, device: str) -> Iterator[tuple[str, Timing]]:
    """Each backend has a process of its own, since it may crash or fill the card."""
    for backend in "faiss", "keops", None:
        name = f"TorchDR, {backend or 'torch'}"
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            running = process.submit(_run, embedding, device, backend)
            if error := running.exception():
                print(f"{name} failed: {str(error).strip()[:200]!r}", file=sys.stderr)
            else:
                yield name, running.result()


def _run(embedding: Floats, device: str, backend: str | None) -> Timing:
    from torchdr import UMAP

    def fit(points: Floats) -> Any:
        return UMAP(n_neighbors=15, device=device, backend=backend).fit_transform(points)

    fit(embedding[:_WARM_UP_ROWS])
    return once(fit, embedding)
