from contextlib import closing, suppress

import psutil
import pytest

from tacit_store.settings import Settings
from tacit_worker.pool import Pool
from tests.processes import eventually


@pytest.fixture
def pool(tmp_path):
    settings = Settings.embedded(tmp_path).model_copy(update={"cores": 2})
    with closing(Pool(settings)) as pool:
        yield pool


def lanes():
    found = {}
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            if "tacit_worker.child" in (command := child.cmdline()):
                found[command[-1]] = child
    return found


def test_lanes_take_turns_to_warm_up_and_a_death_passes_the_turn_on(pool):
    pictures, explanations, suggestions = pool.warm_up(["project", "explain", "trust"])
    eventually(lambda: [*lanes()] == ["pictures"])
    lanes()["pictures"].kill()
    eventually(lambda: [*lanes()] == ["explanations"])
    assert pictures.done()
    assert not explanations.done()
    pool.close()
    suggestions.result(timeout=60)
    assert not lanes()


def test_a_process_says_when_it_is_warm(pool):
    [warming] = pool.warm_up(["export"])
    warming.result(timeout=300)
    assert any("pandas" in each.path for each in lanes()["batch"].memory_maps())
