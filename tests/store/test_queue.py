from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import update

from tacit_store import queue, upkeep
from tacit_store.lease import Lease, LeaseLostError
from tacit_store.tables.jobs import Job


def let_time_run_out(store):
    with store.transaction() as db:
        db.execute(update(Job).values(due_at=0))


def claim(store, job_id):
    return Lease.claim(store, job_id, "worker")


def succeed(lease, result=None, blob=None):
    with lease.store.transaction() as db:
        lease.succeed(db, result, blob)


def fail(lease):
    with lease.store.transaction() as db:
        lease.fail(db, {})


def test_a_job_is_delivered_only_once_it_is_committed(store, new_job):
    with suppress(KeyError), store.transaction() as db:
        queue.submit(db, new_job())
        raise KeyError
    with store.transaction() as db:
        job = queue.submit(db, new_job())
        assert store.delivery.job_ids == []
    assert store.delivery.job_ids == [job.id]


def test_of_many_workers_one_gets_the_job(store, submit):
    job_id = submit()
    with ThreadPoolExecutor(8) as workers:
        [lease] = filter(None, workers.map(claim, [store] * 8, [job_id] * 8))
    assert (lease.attempt, lease.kind, lease.params) == (1, "project", {"clr": 0})


def test_a_lease_that_is_extended_is_kept(store, submit, job):
    lease = claim(store, job_id := submit())
    let_time_run_out(store)
    lease.extend(progress=0.5)
    upkeep.reap(store)
    assert (job(job_id).state, job(job_id).progress) == ("running", 0.5)


def test_an_expired_lease_passes_on_and_its_holder_can_write_nothing(store, submit, job):
    frozen = claim(store, job_id := submit())
    let_time_run_out(store)
    upkeep.reap(store)
    assert store.delivery.job_ids == [job_id, job_id]
    successor = claim(store, job_id)
    for write in (frozen.extend, lambda: succeed(frozen), lambda: fail(frozen)):
        with pytest.raises(LeaseLostError):
            write()
    succeed(successor, {"by": "successor"})
    assert (job(job_id).attempt, job(job_id).result) == (2, {"by": "successor"})


def test_jobs_whose_ids_were_lost_can_be_found_in_order(store, submit):
    first, taken, last = submit(), submit(), submit(user_id="b")
    claim(store, taken)
    with store.transaction() as db:
        found = [(ticket.job_id, ticket.user_id) for ticket in queue.waiting(db)]
    assert found == [(first, "a"), (last, "b")]


def test_a_job_that_a_stopping_worker_hands_back_is_never_failed(store, submit, job):
    job_id = submit()
    for _ in range(store.settings.max_attempts):
        claim(store, job_id)
        with store.transaction() as db:
            queue.release(db, Job.worker == "worker")
        let_time_run_out(store)
        upkeep.reap(store)
    assert job(job_id).state == "queued"


def test_a_job_that_outlives_every_worker_fails(store, submit, job):
    job_id = submit()
    for _ in range(store.settings.max_attempts):
        assert claim(store, job_id)
        let_time_run_out(store)
        upkeep.reap(store)
    assert claim(store, job_id) is None
    assert job(job_id).state == "failed"
    assert "memory" in job(job_id).error["detail"]


def test_a_key_supersedes_only_its_own_users_job(store, submit, job):
    running = claim(store, older := submit(supersede_key="k"))
    others = [submit(supersede_key="k", user_id="b"), submit(supersede_key="j"), submit()]
    others.append(submit(supersede_key="k"))
    assert job(older).state == "cancelled"
    assert {job(each).state for each in others} == {"queued"}
    with pytest.raises(LeaseLostError):
        running.extend()


def test_equal_inputs_get_the_stored_result_within_a_project(store, submit, job):
    succeed(claim(store, first := submit(fingerprint="f")), {"rows": 3}, "key")
    again = job(submit(fingerprint="f"))
    assert (again.state, again.result, again.result_blob) == ("succeeded", {"rows": 3}, "key")
    assert store.delivery.job_ids == [first]
    assert job(submit(fingerprint="f", project_id="b", dataset_id="b")).state == "queued"


def test_failures_and_jobs_without_a_fingerprint_are_run_again(store, submit, job):
    fail(claim(store, submit(fingerprint="f")))
    succeed(claim(store, submit()))
    assert job(submit(fingerprint="f")).state == job(submit()).state == "queued"


@pytest.mark.parametrize("settings", ["embedded"], indirect=True)
def test_submitting_reads_none_of_the_finished_jobs(store, new_job):
    steps, finished = [], 1000
    with store.transaction() as db:
        for number in range(finished):
            db.add(new_job(state="succeeded", fingerprint=str(number), supersede_key="k"))
        db.flush()
        db.connection().connection.set_progress_handler(lambda: steps.append(1), 1)
        queue.submit(db, new_job(fingerprint="new", supersede_key="k"))
    assert 0 < len(steps) < finished
