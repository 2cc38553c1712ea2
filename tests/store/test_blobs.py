import hashlib
import os

import pyarrow as pa
import pytest
from sqlalchemy import update

from tacit_store import upkeep
from tacit_store.blobs import Blobs
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.jobs import Job


def put(blobs, content):
    with blobs.draft() as draft:
        draft.write_bytes(content)
        return blobs.put(draft)


def test_a_blob_is_named_by_its_content_and_a_draft_leaves_nothing(tmp_path):
    blobs = Blobs((tmp_path / "é 100%").as_uri(), tmp_path / "unused")
    with blobs.draft() as draft:
        draft.write_bytes(b"never put")
    assert put(blobs, b"x") == put(blobs, b"x") == hashlib.sha256(b"x").hexdigest()
    assert [path.read_bytes() for path in (tmp_path / "é 100%").iterdir()] == [b"x"]


def test_a_table_comes_back_from_an_object_store_until_it_is_collected(tmp_path):
    blobs = Blobs("memory:///", tmp_path)
    chunks = [pa.array(values).dictionary_encode() for values in (["a"], ["b", None])]
    kept, dropped = blobs.put_table(pa.table({"x": pa.chunked_array(chunks)})), put(blobs, b"x")
    blobs.keep_only({kept}, grace_seconds=-60)
    blobs.path(kept).unlink()
    assert blobs.table(kept).to_pydict() == {"x": ["a", "b", None]}
    with pytest.raises(FileNotFoundError):
        blobs.path(dropped)


def test_only_old_blobs_that_no_row_names_are_collected(store, submit, job):
    names = ["source", "result", "old result", "orphan", "renewed"]
    keys = {name: put(store.blobs, name.encode()) for name in names}
    for key in keys.values():
        os.utime(store.blobs.path(key), (0, 0))
    put(store.blobs, b"renewed")
    submit(result_blob=keys["result"])
    old = submit(result_blob=keys["old result"])
    with store.transaction() as db:
        db.execute(update(Dataset).values(source_blob=keys["source"]))
        db.execute(update(Job).filter_by(id=old).values(state="succeeded", finished_at=0))
    upkeep.collect_garbage(store)
    left = [name for name in names if store.blobs.path(keys[name]).exists()]
    assert left == ["source", "result", "renewed"]
    assert job(old) is None
