import pytest

from tests.permissions.world import World


@pytest.fixture
def world(deployment):
    """One that a test may use up."""
    with World(deployment) as world:
        yield world
