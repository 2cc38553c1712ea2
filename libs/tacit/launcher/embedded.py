"""Embedded mode: the API, with a pool of workers as its children.

The services are imported in the order of their need, so that the workers load beside the API.
"""

import gc
import os
import signal
import socket
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING

from filelock import Timeout

from tacit.errors import TacitError
from tacit.home import Home
from tacit.launcher.preloading import preload

if TYPE_CHECKING:
    from tacit_store.store import Store

USUAL_PORT = 8470
_START_SECONDS = 60


def serve(
    home: Home, port: int | None, warm: bool | Collection[str], announce: Callable[[str], None]
) -> None:
    """Serve until interrupted. If the home has a server already, only announce that one."""
    if url := _lock_or_find(home):
        announce(url)
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The home may be a folder that others can read.
    os.umask(0o077)
    # What is loaded now lives to the end. Scanning it for garbage would slow start and requests.
    gc.disable()
    with ExitStack() as cleanup, suppress(KeyboardInterrupt):
        cleanup.callback(home.lock.release)
        cleanup.callback(home.url_file.unlink, missing_ok=True)
        home.url_file.unlink(missing_ok=True)
        listener = cleanup.enter_context(_listen(port))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"

        from tacit.launcher.storage import embedded_settings
        from tacit_worker.pool import Pool

        pool = cleanup.enter_context(closing(Pool(embedded_settings(home))))
        warming = pool.warm_up(None if warm is True else warm or ())

        import uvicorn

        from tacit_api.app import serving

        _prepare(pool.store, home)
        pool.open()
        config = uvicorn.Config(
            serving(pool.store), log_level="warning", timeout_graceful_shutdown=2
        )
        config.load()
        gc.freeze()
        gc.enable()
        home.url_file.write_text(url)
        announce(url)
        if warm is True:
            preload(giving_way_to=warming)
        uvicorn.Server(config).run([listener])


def _prepare(store: "Store", home: Home) -> None:
    from sqlalchemy import delete, true

    from tacit.launcher.storage import reaching_storage
    from tacit_api.auth.service import admit_owner
    from tacit_store import database, queue
    from tacit_store.tables.jobs import Worker

    with reaching_storage():
        database.migrate(store.engine)
    with store.transaction() as db:
        admit_owner(db, home.token())
        # The lock proves that no earlier worker is left, so no lease needs to run out.
        queue.recover(db, store.settings.max_attempts, true())
        db.execute(delete(Worker))


def _lock_or_find(home: Home) -> str | None:
    """Take the home's lock, or return the URL of the server that holds it."""
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout):
            home.lock.acquire()
            return None
        with suppress(FileNotFoundError):
            if url := home.url_file.read_text():
                return url
        time.sleep(0.1)
    raise TacitError(f"Another process holds {home.lock.lock_file}, but has started no server.")


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise TacitError(f"Port {port} cannot be used: {error.strerror}. Choose another.") from None
