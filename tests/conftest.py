import os
from pathlib import Path

import httpx
import pytest
from hypothesis import settings

import tacit
from tests.people import people_frame

# OpenMP reads this when torch loads it. Spinning threads would starve the lab's workers.
os.environ["OMP_WAIT_POLICY"] = "PASSIVE"

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which are not part of the repository."""
    if not os.environ.get("TACIT_DATA"):
        pytest.skip("TACIT_DATA does not name the folder of real data sets")
    return Path(os.environ["TACIT_DATA"])


@pytest.fixture(scope="session")
def lab_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def lab(lab_home):
    """An embedded server with real workers, which all tests share."""
    with tacit.local(lab_home) as lab:
        yield lab


@pytest.fixture(scope="session")
def http(lab):
    """The lab's REST API, as its owner."""
    headers = {"Authorization": f"Bearer {lab.token}"}
    with httpx.Client(
        base_url=f"{lab.url}/api/v1", headers=headers, timeout=120, trust_env=False
    ) as client:
        yield client


@pytest.fixture(scope="session")
def people_table(lab):
    return lab.upload_table(people_frame(), name="people.csv")


@pytest.fixture
def people_study(people_table):
    """A new study of `people_frame`, with no tree yet."""
    return people_table.study(["wine", "meat", "visits"], ["income", "kids", "town"])
