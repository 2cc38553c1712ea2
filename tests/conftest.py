import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which are not part of the repository."""
    if not os.environ.get("TACIT_DATA"):
        pytest.skip("TACIT_DATA does not name the folder of real data sets")
    return Path(os.environ["TACIT_DATA"])
