import obstore.store
import pytest

from tacit_store import upkeep
from tests.deployments import Lab
from tests.lab.servers import S3, running
from tests.people import people_frame


@pytest.fixture
def s3(monkeypatch):
    with running(S3) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def test_hosts_that_share_only_a_bucket(s3, postgres, tmp_path):
    def stored():
        listed = (entry["path"] for page in obstore.store.from_url(s3.url).list() for entry in page)
        return [path for path in listed if not path.startswith("used-by/")]

    options = {"blob_url": s3.url, "blob_cache": tmp_path / "own"}
    with Lab(tmp_path, postgres, **options) as lab:
        lab.add_api(blob_cache=tmp_path / "api")
        lab.add_worker(blob_cache=tmp_path / "worker")
        with lab.connect() as client:
            table = client.upload_table(people_frame())
            assert table.frame().wine.equals(people_frame().wine)
            with lab.store.transaction() as db:
                assert set(stored()) == upkeep.named_blobs(db) != set()
            table.delete()
        with lab.store.transaction() as db:
            named = upkeep.named_blobs(db)
        # A bucket's times are in whole seconds.
        lab.store.blobs.keep_only(named, grace_seconds=-2)
        assert stored() == []
