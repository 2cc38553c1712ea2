import hashlib
import os
import re
from concurrent.futures import ThreadPoolExecutor, wait
from types import SimpleNamespace

import pyarrow as pa
import pytest
from sqlalchemy import update

from tacit_store import database, upkeep
from tacit_store.blobs import Blobs
from tacit_store.store import Store
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import User
from tests.lab.servers import S3, running


def put(blobs, content):
    with blobs.draft() as draft:
        draft.write_bytes(content)
        return blobs.put(draft)


def test_a_blob_is_named_by_its_content_and_a_draft_leaves_nothing(tmp_path):
    blobs = Blobs((tmp_path / "é 100%").as_uri(), tmp_path / "unused")
    with blobs.draft() as draft:
        draft.write_bytes(b"never put")
    assert put(blobs, b"x") == put(blobs, b"x") == f"{hashlib.sha256(b'x').hexdigest()}-1"
    assert [path.read_bytes() for path in (tmp_path / "é 100%").glob("*-*")] == [b"x"]


def test_deletion_frees_the_bucket_and_every_hosts_copy(store, tmp_path, monkeypatch):
    with running(S3) as bucket:
        for name, value in bucket.environment.items():
            monkeypatch.setenv(name, value)
        remote = {"blob_url": bucket.url, "blob_grace_seconds": -60}
        api, worker = (
            Store(store.settings.model_copy(update=remote | {"blob_cache": tmp_path / host}))
            for host in ("api", "worker")
        )
        chunks = [pa.array(values).dictionary_encode() for values in (["a"], ["b", None])]
        kept = api.blobs.put_table(pa.table({"x": pa.chunked_array(chunks)}))
        dropped = api.blobs.put_table(pa.table({"y": [1]}))
        assert worker.blobs.table(dropped).to_pydict() == {"y": [1]}
        with store.transaction() as db:
            db.execute(update(Dataset).values(source_blob=kept))
        upkeep.collect_garbage(api)
        assert [upkeep.tidy_host(host) for host in (api, worker)] == [False, True]
        assert worker.blobs.table(kept).to_pydict() == {"x": ["a", "b", None]}
        assert [path.name for path in tmp_path.glob("*/*-*")] == [kept, kept]
        with pytest.raises(FileNotFoundError):
            worker.blobs.path(dropped)
    for host in (api, worker):
        host.engine.dispose()


def test_nothing_is_deleted_while_the_blobs_are_held_and_no_other_file_ever(store):
    path = store.blobs.path(put(store.blobs, b"x"))
    (other := path.with_name("notes.txt")).touch()
    with store.blobs.held():
        store.blobs.keep_only((), grace_seconds=-60)
        assert path.exists()
    store.blobs.keep_only((), grace_seconds=-60)
    assert (path.exists(), other.exists()) == (False, True)


def test_a_blob_that_is_put_again_in_the_middle_of_its_deletion_stays(store):
    path = store.blobs.path(put(store.blobs, b"x"))
    os.utime(path, (0, 0))
    files, puts = store.blobs._local, []

    def delete_late(name):
        puts.append(writer.submit(put, store.blobs, b"x"))
        wait(puts, timeout=0.3)
        files.delete(name)

    store.blobs._local = SimpleNamespace(list=files.list, head=files.head, delete=delete_late)
    with ThreadPoolExecutor() as writer:
        store.blobs.keep_only((), grace_seconds=60)
    assert [each.result() for each in puts] == [path.name]
    assert path.read_bytes() == b"x"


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
    for _ in range(2):
        upkeep.collect_garbage(store)
    left = [name for name in names if store.blobs.path(keys[name]).exists()]
    assert left == ["source", "result", "renewed"]
    assert job(old) is None


def test_a_new_database_does_not_erase_the_blobs_of_another(store, settings, tmp_path, caplog):
    key = put(store.blobs, b"precious")
    with store.transaction() as db:
        db.execute(update(Dataset).values(source_blob=key))
    os.utime(store.blobs.path(key), (0, 0))
    upkeep.collect_garbage(store)

    new = Store(settings.model_copy(update={"database_url": f"sqlite:///{tmp_path}/new.db"}))
    database.migrate(new.engine)
    upkeep.collect_garbage(new)
    with new.transaction() as db:
        db.add(User(name="admin"))
    upkeep.collect_garbage(new)
    assert store.blobs.path(key).exists()

    signature = re.search(r"used-by/\w+", caplog.text)[0]
    (store.blobs.path(key).parent / signature).unlink()
    upkeep.collect_garbage(new)
    assert not store.blobs.path(key).exists()
