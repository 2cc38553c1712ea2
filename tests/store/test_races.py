"""What happens when several processes write at once."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import delete, func, select, text, update
from sqlalchemy.exc import DBAPIError

from tacit_store import database, experiments, queue, upkeep
from tacit_store.lease import Lease, LeaseLostError
from tacit_store.store import Store
from tacit_store.tables.datasets import Corpus, Dataset
from tacit_store.tables.experiments import Experiment
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import Project
from tests.processes import eventually

SEQUEL = {"kind": "advance", "queue": "interactive", "params": {}}
on_postgres = pytest.mark.parametrize("settings", ["lab"], indirect=True)


def at_once(*calls):
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


@pytest.fixture
def trial(store, submit):
    """The lease on a running job of experiment "e", on corpus "c"."""
    with store.transaction() as db:
        db.add(Corpus(id="c", project_id="a", name="c", source_blob=""))
        db.flush()
        db.add(Experiment(id="e", project_id="a", dataset_id="c", name="e"))
    return Lease.claim(store, submit(dataset_id="c", experiment_id="e", sequel=SEQUEL), "worker")


def test_reapers_together_requeue_or_fail_each_job_once(store, submit):
    lost = [submit(sequel=SEQUEL) for _ in range(20)]
    with store.transaction() as db:
        db.execute(update(Job).values(state="running", due_at=0, attempt=1))
        db.execute(update(Job).where(Job.id.in_(lost[:5])).values(attempt=3))
    store.delivery.job_ids.clear()
    at_once(*[lambda: upkeep.reap(store)] * 6)
    with store.transaction() as db:
        sequels = db.scalars(select(Job.id).filter_by(kind="advance")).all()
    assert len(sequels) == 5
    assert sorted(store.delivery.job_ids) == sorted([*lost[5:], *sequels])


def test_models_that_are_added_together_get_numbers_of_their_own(store, trial):
    def add():
        with store.transaction() as db:
            return experiments.add_model(db, experiments.lock(db, "e")).number

    assert sorted(at_once(*[add] * 6)) == [1, 2, 3, 4, 5, 6]


def finish(store, trial):
    with suppress(LeaseLostError), store.transaction() as db:
        trial.succeed(db, None, None)
        experiments.lock(db, "e")


def cancel(store, trial):
    with store.transaction() as db:
        queue.cancel(db, Job.id == trial.job_id)


def reap(store, trial):
    with store.transaction() as db:
        queue.recover(db, 1, Job.id == trial.job_id)


def someone_waits(store):
    with store.engine.connect() as connection:
        return connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))


@on_postgres
@pytest.mark.parametrize("ending", [finish, cancel, reap])
@pytest.mark.parametrize(("table", "id"), [(Project, "a"), (Dataset, "c"), (Experiment, "e")])
def test_a_job_that_ends_during_a_deletion_does_not_deadlock(store, trial, ending, table, id):
    """A deletion locks its own row first, and then cascades to the job."""
    with ThreadPoolExecutor(1) as thread:
        with store.transaction() as db:
            db.execute(select(table.id).filter_by(id=id).with_for_update())
            ended = thread.submit(ending, store, trial)
            eventually(lambda: someone_waits(store))
            db.execute(delete(table).filter_by(id=id))
        ended.result()
    with store.transaction() as db:
        assert db.scalar(select(func.count(Job.id))) == 0


@on_postgres
def test_a_job_that_finishes_while_its_sweep_is_cancelled_does_not_deadlock(store, trial, job):
    with ThreadPoolExecutor(1) as thread:
        with store.transaction() as db:
            experiments.lock(db, "e")
            finished = thread.submit(finish, store, trial)
            eventually(lambda: someone_waits(store))
            queue.cancel(db, Job.id == trial.job_id)
        finished.result()
    assert job(trial.job_id).state == "cancelled"


@on_postgres
def test_a_worker_that_freezes_as_it_commits_loses_its_locks(store, submit, job):
    hasty = Store(store.settings.model_copy(update={"lease_seconds": 0.5}))
    lease = Lease.claim(hasty, job_id := submit(), "worker")

    def freeze():
        with hasty.transaction() as db:
            lease.succeed(db, None, None)
            eventually(lambda: upkeep.reap(store) or job(job_id).state == "queued")

    with pytest.raises(DBAPIError) as lost:
        freeze()
    hasty.engine.dispose()
    assert database.is_transient(lost.value)
    assert job(job_id).state == "queued"
