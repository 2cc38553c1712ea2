"""Each part of an embedded server fails in the middle of a sweep. The tests share the server."""

from contextlib import ExitStack

import pytest

from tests.deployments import Embedded
from tests.faults.ordeal import (
    SETTINGS,
    check_a_deadly_job,
    check_a_full_disk,
    note_writes,
    trainers,
)
from tests.processes import eventually, frozen, is_gone


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (SETTINGS | {"cores": 2}).items():
            patch.setenv(f"TACIT_{name.upper()}", str(value))
        with Embedded(tmp_path_factory.mktemp("home"), warm=False) as embedded:
            note_writes(embedded)
            yield embedded


def attempts(ordeal):
    return max(ordeal.job(job).attempt for job in ordeal.running)


def test_a_frozen_child(deployment, ordeal, undisturbed):
    with ExitStack() as freeze:
        with deployment.held_still():
            freeze.enter_context(frozen(trainers(deployment.processes())[:1]))
        ordeal.go_on()
        eventually(lambda: attempts(ordeal) > 1)
    assert ordeal.vectors() == undisturbed
    assert not ordeal.refusals


def test_a_killed_child(deployment, ordeal, undisturbed):
    trainers(deployment.processes())[0].kill()
    assert ordeal.vectors() == undisturbed
    assert attempts(ordeal) > 1
    assert not ordeal.refusals


@pytest.mark.parametrize("children_too", [False, True], ids=["alone", "with its children"])
def test_a_killed_server(deployment, ordeal, undisturbed, children_too):
    children = deployment.processes()
    for process in [deployment.server, *(children if children_too else [])]:
        process.kill()
    eventually(lambda: all(map(is_gone, [deployment.server, *children])))
    deployment.start()
    assert ordeal.vectors() == undisturbed
    assert attempts(ordeal) > 1


def test_a_full_disk(deployment, corpus_id):
    check_a_full_disk(deployment, corpus_id)


def test_a_job_that_always_kills_its_process(deployment, corpus_id):
    check_a_deadly_job(deployment, corpus_id)
