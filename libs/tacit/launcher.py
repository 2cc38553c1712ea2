"""Run embedded mode: the API in this process, and its workers as children.

This is the only module of the client that knows the services. As a program, it prints the
server's URL and stops when its standard input closes.
"""

import gc
import json
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, closing, suppress
from importlib import import_module

from filelock import Timeout

from tacit.errors import TacitError
from tacit.home import Home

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

        from tacit_store.settings import Settings
        from tacit_worker.pool import LocalPool

        pool = cleanup.enter_context(closing(LocalPool(Settings.embedded(home.path))))
        cleanup.callback(pool.store.engine.dispose)
        if warm:
            pool.warm_up(None if warm is True else warm)

        import uvicorn
        from sqlalchemy import true

        from tacit_api.app import serving
        from tacit_api.auth.service import admit_owner
        from tacit_store import database, queue

        database.migrate(pool.store.engine)
        with pool.store.transaction() as db:
            admit_owner(db, home.token())
            # The lock proves that no earlier worker is left, so no lease needs to run out.
            queue.recover(db, pool.store.settings.max_attempts, true())
        config = uvicorn.Config(
            serving(pool.store), log_level="warning", timeout_graceful_shutdown=2
        )
        config.load()
        gc.freeze()
        gc.enable()
        home.url_file.write_text(url)
        announce(url)
        if warm is True:
            threading.Thread(target=_import_ahead, daemon=True).start()
        uvicorn.Server(config).run([listener])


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


def _import_ahead() -> None:
    """Load what pyarrow would load in the middle of the first split, and then K-means."""
    for module in ("pandas", "sklearn.cluster"):
        import_module(module)
    gc.freeze()


def _announce_to_parent(url: str) -> None:
    def stop_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    print(url, flush=True)
    threading.Thread(target=stop_with_parent, daemon=True).start()


if __name__ == "__main__":
    serve(Home(sys.argv[1]), 0, json.loads(sys.argv[2]), _announce_to_parent)
    # All is closed, and the parent is waiting. Taking the interpreter apart would take a second.
    os._exit(0)
