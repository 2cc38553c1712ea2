"""Each part of a lab fails in the middle of a sweep. The tests share the lab, and mend it."""

import signal

import pytest

from tests.deployments import Lab
from tests.faults.ordeal import (
    SETTINGS,
    check_a_deadly_job,
    check_a_full_disk,
    note_writes,
    trainers,
)
from tests.processes import eventually, frozen, is_gone

ONE_CORE = ("--queues", "batch", "--concurrency", "1")


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab"), **SETTINGS) as lab:
        note_writes(lab)
        lab.add_api()
        lab.add_worker(*ONE_CORE)
        lab.add_worker("--concurrency", "1")
        yield lab


def job_of(worker, ordeal):
    (job,) = (job for job in ordeal.running if job.worker == worker.name)
    return job


def test_a_killed_child(deployment, ordeal, undisturbed):
    worker, _ = deployment.workers
    (child,) = trainers(worker.family())
    child.kill()
    assert ordeal.vectors() == undisturbed
    assert ordeal.job(job_of(worker, ordeal)).attempt > 1
    assert not ordeal.refusals


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_a_worker_that_ends(deployment, ordeal, undisturbed, how):
    worker, other = deployment.workers
    family = worker.family()
    assert worker.stop(how) == (0 if how == signal.SIGTERM else -how)
    assert how == signal.SIGKILL or worker.name not in deployment.worker_names()
    assert ordeal.vectors() == undisturbed
    assert ordeal.job(job_of(worker, ordeal)).worker == other.name
    assert all(map(is_gone, family))
    assert not ordeal.refusals
    deployment.workers = [deployment.add_worker(*ONE_CORE), other]


def test_a_frozen_worker(deployment, ordeal, undisturbed):
    worker, other = deployment.workers
    with frozen(worker.family()):
        ordeal.go_on()
        eventually(lambda: ordeal.job(job_of(worker, ordeal)).worker == other.name)
    assert ordeal.vectors() == undisturbed
    assert not ordeal.refusals
    eventually(lambda: worker.name in deployment.worker_names())


def test_a_killed_api_process(deployment, ordeal, undisturbed):
    deployment.add_api()
    deployment.apis[0].stop(signal.SIGKILL)
    del deployment.apis[0]
    assert ordeal.vectors() == undisturbed


def test_a_lost_redis(deployment, ordeal, undisturbed):
    deployment.redis.stop(signal.SIGKILL)
    assert ordeal.vectors() == undisturbed
    assert not ordeal.refusals
    deployment.redis.start()


def test_a_redis_that_hangs(deployment, ordeal, undisturbed):
    with frozen([deployment.redis.process]):
        assert ordeal.vectors() == undisturbed
    assert not ordeal.refusals


def test_a_crash_of_postgres(deployment, ordeal, undisturbed):
    processes = deployment.processes()
    deployment.postgres.stop(signal.SIGQUIT)
    eventually(lambda: ordeal.refusals)
    deployment.postgres.start()
    assert ordeal.vectors() == undisturbed
    assert {refusal.response.status_code for refusal in ordeal.refusals} == {503}
    assert not any(map(is_gone, processes))


def test_a_full_disk(deployment, corpus_id):
    check_a_full_disk(deployment, corpus_id)


def test_a_job_that_always_kills_its_process(deployment, corpus_id):
    check_a_deadly_job(deployment, corpus_id)
