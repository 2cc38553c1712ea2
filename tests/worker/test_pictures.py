import numpy as np
import pyarrow as pa
import pytest
import torch
from cachetools import LRUCache

from tacit_engine.devices import Device, find_device
from tacit_engine.jobs import ProjectParams
from tacit_engine.knowledge.tree import Node
from tacit_engine.projection import tiles
from tacit_store.blobs import Blobs
from tacit_worker.handlers import pictures
from tacit_worker.work import Work


def test_networks_are_kept_within_a_budget_of_bytes(tmp_path, monkeypatch):
    blobs, budget = Blobs(tmp_path.as_uri(), tmp_path), 300_000
    monkeypatch.setattr(pictures, "_CACHE_BYTES", budget)
    for name in ("_networks", "_projectors"):
        monkeypatch.setattr(pictures, name, LRUCache(budget, getattr(pictures, name).getsizeof))

    def is_fitted(rows):
        columns = dict(zip("ab", np.random.default_rng(0).random((2, rows)), strict=True))
        study = {"features": ("a", "b"), "attributes": (), "scaling": "none", "tree": Node()}
        key, stages = blobs.put_table(pa.table(columns)), []
        params = ProjectParams(table=key, seed=0, width=2, clr=0, method="pca", **study)
        pictures.project(params, Work(blobs, lambda _, stage: stages.append(stage)))
        return "Preparing the features" in stages

    small = range(10, 16)
    assert all(map(is_fitted, small))
    assert not any(map(is_fitted, small))
    assert [is_fitted(50_000), is_fitted(50_000), is_fitted(10)] == [True, False, True]


@pytest.mark.parametrize(
    ("room", "device", "notes"),
    [
        (1 << 30, "cpu:0", ()),
        (1 << 24, "cpu:0", ("The GPU ran out of memory, so this was made in smaller pieces.",)),
        (0, "cpu", ("The GPU ran out of memory, so this was made on the CPU.",)),
    ],
)
def test_a_study_stays_where_it_fits_and_says_where(tmp_path, monkeypatch, room, device, notes):
    search, searches = tiles.search_tiles, []

    def search_within_room(*arguments):
        searches.append(arguments[-2])
        if searches[-1].piece > room:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return search(*arguments)

    monkeypatch.setattr(tiles, "search_tiles", search_within_room)
    monkeypatch.setattr(pictures, "find_device", lambda *_: Device("cpu:0"))
    blobs = Blobs(tmp_path.as_uri(), tmp_path)
    columns = dict(zip("ab", np.random.default_rng(room).random((2, 100)), strict=True))
    study = {"features": ("a", "b"), "attributes": (), "scaling": "none", "tree": Node()}
    key = blobs.put_table(pa.table(columns))
    params = ProjectParams(table=key, seed=0, width=2, clr=0, method="umap", **study)
    first = pictures.project(params, Work(blobs, lambda *_: None))
    assert (first.result.device, first.result.notes) == (device, notes)

    searches.clear()
    stages = []
    assert pictures.project(params, Work(blobs, lambda _, stage: stages.append(stage))) == first
    assert stages == searches == []


def test_a_view_names_the_device_that_made_it(people_study):
    assert people_study.project(clr=0).device == find_device("auto", triton=False).label
