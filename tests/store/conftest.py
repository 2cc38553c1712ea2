import pytest

from tacit_store import database, queue
from tacit_store.delivery import Delivery
from tacit_store.settings import Settings
from tacit_store.store import Store
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import Project, User
from tests.deployments import MODES


class Postbox(Delivery):
    """Keeps the ids, so that a test decides when they are claimed."""

    def __init__(self):
        self.job_ids = []

    def send(self, ticket):
        self.job_ids.append(ticket.job_id)


@pytest.fixture(params=MODES)
def settings(request, tmp_path):
    """Those of an empty deployment, on SQLite and on PostgreSQL."""
    if request.param == "embedded":
        return Settings.embedded(tmp_path)
    database_url = request.getfixturevalue("postgres").new_database()
    return Settings(database_url=database_url, blob_url=(tmp_path / "blobs").as_uri())


@pytest.fixture
def store(settings):
    """A migrated store. Users, projects and datasets each come as "a" and "b"."""
    store = Store(settings, Postbox())
    database.migrate(store.engine)
    with store.transaction() as db:
        db.add_all(table(id=name, name=name) for table in (User, Project) for name in "ab")
        db.flush()
        db.add_all(Dataset(id=name, project_id=name, name=name, source_blob="") for name in "ab")
    yield store
    store.engine.dispose()


@pytest.fixture
def new_job():
    def new_job(**values):
        owners = {"project_id": "a", "dataset_id": "a", "user_id": "a"}
        return Job(kind="project", queue="interactive", params={"clr": 0}, **owners | values)

    return new_job


@pytest.fixture
def submit(store, new_job):
    def submit(**values):
        with store.transaction() as db:
            return queue.submit(db, new_job(**values)).id

    return submit


@pytest.fixture
def job(store):
    def job(job_id):
        with store.transaction() as db:
            return db.get(Job, job_id)

    return job
