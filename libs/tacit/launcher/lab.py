"""The parts of a lab. Each imports only the service that it runs."""

import signal
import socket
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from tacit.errors import TacitError
from tacit.launcher.preloading import preload
from tacit.launcher.storage import lab_settings, migrated, reaching_storage
from tacit_engine.errors import InputError
from tacit_store import database, logs, workers
from tacit_store.delivery import CeleryDelivery

if TYPE_CHECKING:
    from tacit_api.users.console import Console as Console


def serve_api(host: str, port: int) -> None:
    """Run one of a lab's API processes until interrupted."""
    settings = lab_settings()
    with migrated(settings) as store:
        import uvicorn

        from tacit_api.app import serving

        logs.configure()
        assert settings.broker_url
        store.delivery = CeleryDelivery(settings.broker_url)
        preload()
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
    migrate()
    from tacit_worker import celery_app

    logs.configure()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        celery_app.work(settings, queues, warm)


def check_worker() -> None:
    """Raise unless a worker on this host has reported in lately."""
    settings, host = lab_settings(), socket.gethostname()
    with reaching_storage(), database.connect(settings.database_url).connect() as connection:
        if not connection.scalar(workers.alive(settings).filter_by(host=host)):
            raise TacitError(f"No worker on {host} has reported in lately.")


def migrate() -> None:
    with migrated(lab_settings()):
        pass


@contextmanager
def accounts() -> Iterator["Console"]:
    with migrated(lab_settings()) as store:
        from tacit_api.users.console import Console

        try:
            yield Console(store)
        except InputError as error:
            raise TacitError(str(error)) from None
