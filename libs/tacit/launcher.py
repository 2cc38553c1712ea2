"""Start the services: embedded mode's API with its workers as children, or a part of a lab.

This is the only module of the client that knows them. As a program it runs embedded mode, prints
the server's URL, and stops when its standard input closes.
"""

import gc
import json
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import Timeout

from tacit.errors import TacitError
from tacit.home import DEFAULT_HOME, Home

if TYPE_CHECKING:
    from tacit_api.users.console import Console
    from tacit_store.settings import Settings
    from tacit_store.store import Store

USUAL_PORT = 8470
_START_SECONDS = 60
_LAB_URLS = {
    "TACIT_DATABASE_URL": "postgresql://tacit:PASSWORD@HOST/tacit",
    "TACIT_BROKER_URL": "redis://:PASSWORD@HOST",
    "TACIT_BLOB_URL": "file:///SHARED/FOLDER or s3://BUCKET",
}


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

        from tacit_worker.pool import Pool

        pool = cleanup.enter_context(closing(Pool(_embedded_settings(home))))
        if warm:
            pool.warm_up(None if warm is True else warm)

        import uvicorn
        from sqlalchemy import delete, true

        from tacit_api.app import serving
        from tacit_api.auth.service import admit_owner
        from tacit_store import database, queue
        from tacit_store.tables.jobs import Worker

        with _reaching_storage():
            database.migrate(pool.store.engine)
        with pool.store.transaction() as db:
            admit_owner(db, home.token())
            # The lock proves that no earlier worker is left, so no lease needs to run out.
            queue.recover(db, pool.store.settings.max_attempts, true())
            db.execute(delete(Worker))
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
            threading.Thread(target=_import_ahead, daemon=True).start()
        uvicorn.Server(config).run([listener])


def serve_api(host: str, port: int) -> None:
    """Run one of a lab's API processes until interrupted."""
    settings = lab_settings()
    with _migrated(settings) as store:
        import uvicorn

        from tacit_api.app import serving
        from tacit_store import logs
        from tacit_store.delivery import CeleryDelivery

        logs.configure()
        assert settings.broker_url
        store.delivery = CeleryDelivery(settings.broker_url)
        threading.Thread(target=_import_ahead, daemon=True).start()
        uvicorn.run(
            serving(store),
            host=host,
            port=port,
            log_config=None,
            access_log=False,
            forwarded_allow_ips=settings.trusted_proxies,
            # Longer than a proxy keeps a connection, or it may reuse one that is just closing.
            timeout_keep_alive=130,
            timeout_graceful_shutdown=5,
        )


def work(queues: Collection[str], warm: bool, **choices: Any) -> None:
    """Run one of a lab's workers until interrupted. `choices` override its settings."""
    settings = lab_settings(**choices)
    migrate(settings)
    from tacit_store import logs
    from tacit_worker import celery_app

    logs.configure()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        celery_app.work(settings, queues, warm)


def check_worker() -> None:
    """Raise unless a worker on this host has reported in lately."""
    from tacit_store import database, workers

    settings, host = lab_settings(), socket.gethostname()
    with _reaching_storage(), database.connect(settings.database_url).connect() as connection:
        if not connection.scalar(workers.alive(settings).filter_by(host=host)):
            raise TacitError(f"No worker on {host} has reported in lately.")


def migrate(settings: "Settings") -> None:
    with _migrated(settings):
        pass


def lab_settings(**choices: Any) -> "Settings":
    if missing := [name for name in _LAB_URLS if not os.environ.get(name)]:
        examples = "".join(f"\n  {name}={_LAB_URLS[name]}" for name in missing)
        raise TacitError(f"A lab needs these environment variables too, such as:{examples}")
    from tacit_store.settings import Settings

    with _checking_settings():
        return Settings(**choices)


def deployment_settings(home: Path) -> "Settings":
    """The lab's settings if the environment names its database, or else those of a home."""
    if os.environ.get("TACIT_DATABASE_URL"):
        return lab_settings()
    return _embedded_settings(Home(home))


@contextmanager
def open_store(home: Path) -> Iterator["Store"]:
    """This deployment's store, migrated, for a command that works on it directly."""
    with _migrated(deployment_settings(home)) as store:
        yield store


@contextmanager
def lab_accounts() -> Iterator["Console"]:
    settings = lab_settings()
    from tacit_api.users.console import Console
    from tacit_engine.errors import InputError

    with _migrated(settings) as store:
        try:
            yield Console(store)
        except InputError as error:
            raise TacitError(str(error)) from None


def _embedded_settings(home: Home) -> "Settings":
    from tacit_store.settings import Settings

    with _checking_settings():
        return Settings.embedded(home.path)


@contextmanager
def _checking_settings() -> Iterator[None]:
    from pydantic import ValidationError

    try:
        yield
    except ValidationError as error:
        faults = (f"TACIT_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors())
        raise TacitError(" ".join(faults)) from None


@contextmanager
def _migrated(settings: "Settings") -> Iterator["Store"]:
    from tacit_store import database
    from tacit_store.store import Store

    with ExitStack() as cleanup:
        with _reaching_storage():
            store = Store(settings)
            cleanup.callback(store.engine.dispose)
            database.migrate(store.engine)
        yield store


@contextmanager
def _reaching_storage() -> Iterator[None]:
    from obstore.exceptions import BaseError as ObjectStoreError
    from sqlalchemy.exc import DBAPIError

    from tacit_store.database import NewerDatabaseError

    try:
        yield
    except DBAPIError as error:
        raise TacitError(f"The database cannot be used: {error.orig}") from None
    except NewerDatabaseError:
        raise TacitError(
            "The database is from a newer version of Tacit. Upgrade this one."
        ) from None
    except (ObjectStoreError, OSError) as error:
        raise TacitError(f"The blobs cannot be used: {str(error).splitlines()[0]}") from None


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
    home = Home(sys.argv[1])
    # A browser's cookie is for one port, and should open the links of tomorrow's notebook too.
    port = None if home.path == Path(DEFAULT_HOME).expanduser().resolve() else 0
    serve(home, port, json.loads(sys.argv[2]), _announce_to_parent)
    # All is closed, and the parent is waiting. Taking the interpreter apart would take a second.
    os._exit(0)
