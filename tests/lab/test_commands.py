"""`tacit migrate`, `tacit api` and `tacit worker`, as an operator runs them."""

import os
import signal
import subprocess
from pathlib import Path

import httpx
import pytest
import redis
from sqlalchemy import inspect, select, text
from typer.testing import CliRunner

from tacit.cli import app
from tacit_store import database
from tacit_store.tables.base import Base
from tacit_store.tables.jobs import Job
from tests.commands import TACIT
from tests.deployments import Lab
from tests.experiment.samples import ENDLESS, reviews
from tests.people import people_frame
from tests.processes import eventually


@pytest.fixture
def urls(tmp_path):
    """Those of a lab whose servers are not running."""
    return {
        "TACIT_DATABASE_URL": f"postgresql://tacit:hunter2@/tacit?host={tmp_path}",
        "TACIT_BROKER_URL": f"redis+socket://{tmp_path}/redis.sock",
        "TACIT_BLOB_URL": tmp_path.as_uri(),
    }


def refusal(arguments, environment):
    result = CliRunner().invoke(app, arguments.split(), env=environment)
    assert result.exit_code
    return f"{result.exception} {result.output}"


@pytest.mark.parametrize("command", ["migrate", "api", "worker", "worker --check"])
def test_the_missing_urls_are_named(urls, command):
    message = refusal(command, urls | {"TACIT_BROKER_URL": None, "TACIT_BLOB_URL": ""})
    assert [name in message for name in urls] == [False, True, True]


@pytest.mark.parametrize(
    ("command", "wrong", "cause"),
    [
        ("migrate", {}, "The database cannot be used"),
        ("migrate", {"TACIT_DATABASE_URL": "mysql://tacit:hunter2@/tacit"}, "TACIT_DATABASE_URL"),
        ("migrate", {"TACIT_BROKER_URL": "redis://:hunter2/x@localhost"}, "Percent-encode"),
        ("migrate", {"TACIT_BLOB_URL": f"{Path(__file__).as_uri()}/blobs"}, "blobs cannot be used"),
        ("migrate", {"TACIT_BLOB_URL": "/srv/blobs"}, "TACIT_BLOB_URL"),
        ("api", {"TACIT_PUBLIC_URL": "tacit.example.org"}, "TACIT_PUBLIC_URL"),
        ("worker --device gpu", {}, "TACIT_DEVICE"),
        ("worker --queues fast", {}, "interactive, batch"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_shown(urls, command, wrong, cause):
    message = refusal(command, urls | wrong)
    assert cause in message
    assert "hunter2" not in message


def test_processes_that_start_together_migrate_once_and_never_backwards(postgres, urls):
    urls["TACIT_DATABASE_URL"] = postgres.new_database()
    together = [subprocess.Popen([TACIT, "migrate"], env=os.environ | urls) for _ in range(3)]
    assert [process.wait() for process in together] == [0, 0, 0]
    engine = database.connect(urls["TACIT_DATABASE_URL"])
    assert set(inspect(engine).get_table_names()) == {*Base.metadata.tables, "alembic_version"}
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    engine.dispose()
    assert "newer version" in refusal("migrate", urls)


@pytest.fixture(scope="module")
def own_lab(tmp_path_factory, postgres):
    """With leases so long, workers never look for jobs, and only Redis brings them any."""
    with Lab(tmp_path_factory.mktemp("lab"), postgres, lease_seconds=10**5) as lab:
        lab.add_api(public_url="https://tacit.example.org")
        assert "No worker" in refusal("worker --check", lab.environment())
        lab.add_worker("--concurrency", "2", "--device", "cpu", "--triton")
        yield lab


def test_the_health_check_finds_this_hosts_worker(own_lab):
    assert CliRunner().invoke(app, ["worker", "--check"], env=own_lab.environment()).exit_code == 0


def test_the_api_answers_to_its_public_name_and_believes_no_proxy(own_lab):
    def get(host):
        headers = {"Host": host, "X-Forwarded-Proto": "https"}
        return httpx.get(f"{own_lab.url}/api/v1/projects/", headers=headers, trust_env=False)

    assert get("other.example.org").status_code == 400
    assert get("tacit.example.org").headers["location"].startswith("http://tacit.example.org/")


def test_jobs_come_through_redis_again_after_it_restarts_empty(own_lab):
    own_lab.redis.stop(signal.SIGKILL)
    own_lab.redis.start()
    with redis.Redis(unix_socket_path=str(own_lab.redis.path)) as client:
        # The worker's two queues, and the API's news of finished jobs.
        eventually(lambda: client.pubsub_numpat() == 3)
    with own_lab.connect() as lab:
        assert lab.upload_table(people_frame(50)).n_rows == 50


def test_trials_for_a_gpu_share_one_niced_process_that_shows_no_password(own_lab):
    def running():
        with own_lab.store.transaction() as db:
            return db.scalars(select(Job).filter_by(kind="trial", state="running")).all()

    with own_lab.connect() as lab:
        experiment = lab.upload_corpus(reviews()).experiment()
        experiment.sweep({"seed": [0, 1, 2]}, fixed=ENDLESS, wait=False)
        eventually(lambda: [job.progress > 0 for job in running()] == [True, True])
        parent, *children = own_lab.processes()
        (trials,) = (child for child in children if child.cmdline()[-1] == "trials")
        (planning,) = (child for child in children if child.cmdline()[-1] == "planning")
        experiment.delete()
    assert trials.nice() == min(19, parent.nice() + 10)
    assert planning.nice() == parent.nice()
    assert trials.environ()["OMP_NUM_THREADS"] == "1"
    assert "postgresql" not in " ".join(trials.cmdline())
