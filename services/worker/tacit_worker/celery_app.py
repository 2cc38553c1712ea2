"""A lab's worker: Celery receives the ids, and the same pool as in embedded mode runs the jobs.

Celery's own pool would hand any job to any child, so each would need every library and would
miss the others' caches, and a sweep would fill them all.
"""

import logging
from collections.abc import Collection
from contextlib import closing

from tacit_store.delivery import OFFER, CeleryDelivery, Ticket, broadcast
from tacit_store.settings import Settings
from tacit_worker.pool import Pool
from tacit_worker.registry import HANDLERS


def work(settings: Settings, queues: Collection[str], warm: bool) -> None:
    """Run jobs until interrupted."""
    assert settings.broker_url
    delivery = CeleryDelivery(settings.broker_url)
    app = delivery.app
    with closing(Pool(settings, queues, delivery)) as pool:
        if warm:
            pool.warm_up(HANDLERS)
        pool.on_finish(delivery.announce_finish)
        pool.open()

        def offer(*ticket: str) -> None:
            pool.send(Ticket(*ticket))

        app.task(offer, name=OFFER)
        app.conf.task_queues = [broadcast(queue) for queue in queues]
        app.set_default()
        logging.getLogger("celery").setLevel(logging.WARNING)
        lone = {f"without_{step}": True for step in ("gossip", "mingle", "heartbeat")}
        app.WorkController(
            pool_cls="solo", ready_callback=lambda _: pool.report_in(), **lone
        ).start()
