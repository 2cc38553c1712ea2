"""How a job ends when its handler, or the saving of its outcome, goes wrong."""

import errno

import pytest
from sqlalchemy import update
from sqlalchemy.exc import OperationalError

from tacit_store.tables.people import Project
from tacit_worker.handler import Handler
from tacit_worker.runner import run_job
from tacit_worker.work import Outcome

AWAY = OperationalError("", None, Exception("away"))


@pytest.fixture
def run(store, submit, job, monkeypatch):
    def run(handle, job_id=None):
        monkeypatch.setattr(Handler, "run", lambda *_: handle())
        run_job(store, job_id := job_id or submit(), "worker")
        return job(job_id)

    return run


def raising(error):
    def handle():
        raise error

    return handle


def rename(db):
    db.execute(update(Project).filter_by(id="a").values(name=Project.name + "+"))


def name(store):
    with store.transaction() as db:
        return db.get(Project, "a").name


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ENOSPC, "Cannot write /secret"), "No space left on device"),
        (MemoryError(), "out of memory"),
        (KeyError("/secret"), "The server's log has it"),
    ],
)
def test_a_failure_names_its_cause_and_nothing_of_the_server(run, error, cause):
    detail = run(raising(error)).error["detail"]
    assert cause in detail
    assert "secret" not in detail


def test_a_save_that_fails_leaves_nothing_behind(run, store):
    def save(db):
        rename(db)
        raise KeyError

    assert (run(lambda: Outcome(save=save)).state, name(store)) == ("failed", "a")


def test_a_save_is_repeated_while_the_database_is_away_and_counts_once(run, store):
    outages = [AWAY]

    def save(db):
        rename(db)
        if outages:
            raise outages.pop()

    done = run(lambda: Outcome(save=save))
    assert (done.state, done.attempt, name(store)) == ("succeeded", 1, "a+")


def test_a_handler_that_loses_the_database_is_tried_again_up_to_the_cap(run, submit):
    job_id = submit()
    assert [run(raising(AWAY), job_id).state for _ in range(3)] == ["queued", "queued", "failed"]
