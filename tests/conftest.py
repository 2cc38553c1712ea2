import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.deployments import MODES, Embedded, Lab
from tests.lab.servers import Postgres, running
from tests.people import people_frame

# OpenMP reads this when torch loads it. Spinning threads would starve the lab's workers.
os.environ["OMP_WAIT_POLICY"] = "PASSIVE"

pytest.register_assert_rewrite("tests.faults.ordeal")

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which are not part of the repository."""
    if not os.environ.get("TACIT_DATA"):
        pytest.skip("TACIT_DATA does not name the folder of real data sets")
    return Path(os.environ["TACIT_DATA"])


@pytest.fixture(scope="session")
def postgres():
    """A server that all tests share. Each asks it for a `new_database`."""
    with running(Postgres) as server:
        yield server


@pytest.fixture(scope="session", params=MODES)
def deployment(request, tmp_path_factory):
    """A deployment with real workers, which all tests share. They run once in each mode."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "embedded":
        with Embedded(folder) as embedded:
            yield embedded
    else:
        with Lab(folder, request.getfixturevalue("postgres")) as lab:
            lab.add_api()
            lab.add_worker()
            yield lab


@pytest.fixture(scope="session")
def lab(deployment):
    """The deployment's client, as its admin."""
    with deployment.connect() as lab:
        yield lab


@pytest.fixture(scope="session")
def http(deployment):
    """The deployment's REST API, as its admin."""
    with deployment.http() as client:
        yield client


@pytest.fixture(scope="session")
def people_table(lab):
    return lab.upload_table(people_frame(), name="people.csv")


@pytest.fixture
def people_study(people_table):
    """A new study of `people_frame`, with no tree yet."""
    return people_table.study(["wine", "meat", "visits"], ["income", "kids", "town"])
