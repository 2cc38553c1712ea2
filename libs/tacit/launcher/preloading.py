"""Have an API process import, while it serves, what a first split would wait for."""

import gc
from collections.abc import Collection
from concurrent.futures import Future, wait
from importlib import import_module
from threading import Thread


def preload(giving_way_to: Collection[Future[None]] = ()) -> None:
    def load() -> None:
        import_module("pandas")  # Arrow does, for any split.
        wait(giving_way_to)
        import_module("sklearn.cluster")
        gc.freeze()

    Thread(target=load, daemon=True).start()
