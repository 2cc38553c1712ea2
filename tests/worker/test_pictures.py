import numpy as np
import pyarrow as pa
from cachetools import LRUCache

from tacit_engine.jobs import ProjectParams
from tacit_engine.knowledge.tree import Node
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
