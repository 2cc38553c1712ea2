"""The lab's worker: `celery -A tacit_worker.celery_app worker -Q interactive,batch`."""

from functools import cache

from tacit_store.delivery import RUN_JOB, CeleryDelivery
from tacit_store.settings import Settings
from tacit_store.store import Store
from tacit_worker.runner import run_job

settings = Settings()
if settings.broker_url is None:
    raise SystemExit("Set TACIT_BROKER_URL to the address of Redis.")
delivery = CeleryDelivery(settings.broker_url)
app = delivery.app


@cache
def _store() -> Store:
    return Store(settings, delivery)


def run(job_id: str) -> None:
    run_job(_store(), job_id)


app.task(run, name=RUN_JOB)
