"""A study's jobs through Celery, on a Redis and a PostgreSQL that the test starts itself."""

import os
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import uvicorn

import tacit
from tacit_api.app import serving
from tacit_api.auth.service import admit_owner
from tacit_store import database
from tacit_store.delivery import CeleryDelivery
from tacit_store.settings import Settings
from tacit_store.store import Store
from tests.people import RICH, people_frame
from tests.processes import eventually


def program(name):
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    if not (found := shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]]))):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{name} is not installed; Debian has it in postgresql or redis-server")
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def postgres(folder):
    """Yields its URL. It listens only on a socket in the folder."""
    # PostgreSQL refuses to run as root.
    options = {"cwd": folder, "user": "nobody" if os.geteuid() == 0 else None}
    if options["user"]:
        shutil.chown(folder, options["user"])
    initdb = [program("initdb"), "--no-sync", "-A", "trust", "-U", "tacit", "-E", "UTF8", "data"]
    subprocess.run(initdb, check=True, **options)
    with running(program("postgres"), "-D", "data", "-k", folder, "-h", "", "-F", **options):
        eventually(lambda: subprocess.call([program("pg_isready"), "-q", "-h", folder]) == 0)
        yield f"postgresql+psycopg://tacit@/postgres?host={folder}"


@contextmanager
def redis(folder):
    path = Path(folder, "redis.sock")
    with running(program("redis-server"), "--port", "0", "--unixsocket", path, cwd=folder):
        eventually(path.exists)
        yield f"redis+socket://{path}"


@contextmanager
def api(store):
    server = uvicorn.Server(uvicorn.Config(serving(store), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def celery_lab(tmp_path):
    with ExitStack() as stack:
        # A socket's path has to be short, and other users cannot enter pytest's folders.
        folder = stack.enter_context(TemporaryDirectory())
        urls = {
            "database_url": stack.enter_context(postgres(folder)),
            "broker_url": stack.enter_context(redis(folder)),
            "blob_url": tmp_path.as_uri(),
        }
        store = Store(Settings(**urls), CeleryDelivery(urls["broker_url"]))
        stack.callback(store.engine.dispose)
        database.migrate(store.engine)
        with store.transaction() as db:
            admit_owner(db, "token")
        worker = (
            "-m celery -A tacit_worker.celery_app worker -Q interactive,batch -c 1 --without-mingle"
        )
        environment = os.environ | {f"TACIT_{name.upper()}": url for name, url in urls.items()}
        stack.enter_context(running(sys.executable, *worker.split(), env=environment))
        yield stack.enter_context(tacit.connect(stack.enter_context(api(store)), "token"))


def test_a_study_runs_through_celery_as_it_does_embedded(celery_lab, people_study, tmp_path):
    study = celery_lab.upload_table(people_frame()).study(people_study.features, ["kids"])
    _, high = study.split("income", edges=[RICH])
    people_study.split("income", edges=[RICH])
    view = study.project(0.3)
    assert view.frame().equals(people_study.project(0.3).frame())
    assert view.evidence.supported
    assert view.explain(view.frame().label == high.name).embedding_factors.factor[0] == "wine"
    assert study.project(0.3, wait=False).state == "succeeded"
    with pytest.raises(tacit.TacitError, match="selection is empty"):
        view.explain([])
