"""Two API processes on one database, which goes away and comes back."""

import json
import logging
import os
from contextlib import nullcontext
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosedError

from tacit_api.app import serving
from tacit_store import logs
from tacit_store.store import Store
from tests.api.test_live import hear, watching
from tests.deployments import Lab
from tests.processes import eventually
from tests.users import add_user, bearer


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("pair"), public_url="https://tacit.example") as pair:
        for _ in range(2):
            pair.add_api()
        yield pair


@pytest.fixture
def call(pair):
    with httpx.Client(headers=bearer(pair.token), timeout=60, trust_env=False) as client:
        yield lambda api, path, method="GET", **options: client.request(
            method, pair.apis[api].url + path, **options
        )


@pytest.fixture
def project_id(call):
    return call(0, "/api/v1/projects").json()[0]["id"]


@pytest.fixture
def in_process(pair):
    """A third API, which a test can reach into."""
    app = serving(Store(pair.store.settings))
    yield TestClient(app, "http://localhost", headers=bearer(pair.token))
    app.state.store.engine.dispose()


def test_either_process_reports_the_requests_of_both(pair, call, project_id):
    scraper = bearer(add_user(pair))

    def metrics(api):
        families = text_string_to_metric_families(call(api, "/metrics", headers=scraper).text)
        return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}

    for api in (0, 1, 1):
        call(api, "/api/v1/hyperparameters")
    call(0, f"/api/v1/projects/{project_id}/tables?name=a.csv", "POST", content=b"a\n1\n2\n")
    metrics(1)
    for found in (metrics(0), metrics(1)):
        assert found["tacit_request_seconds_count", "list_hyperparameters", "200"] == 3
        assert found["tacit_jobs", "batch", "queued"] == 1
        assert found["tacit_queue_wait_seconds", "batch"] > 0
        assert found["tacit_workers", "batch"] == 0
        assert found["tacit_blob_bytes",] == 6
    assert call(0, "/metrics", headers=bearer("wrong")).status_code == 401


def test_changes_cross_processes_and_an_outage_is_said_and_survived(pair, call, project_id):
    project = f"/api/v1/projects/{project_id}"
    with watching(pair.apis[0].url, project_id, pair.token) as socket:
        call(1, project, "PATCH", json={"name": "Renamed"})
        hear(socket, "project")
        pair.postgres.stop()
        refused = call(0, project)
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
        assert "database" in refused.json()["detail"]
        assert [call(0, path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        with pytest.raises(ConnectionClosedError) as closed:
            hear(socket, "nothing")
        assert closed.value.rcvd.code == 1013
    pair.postgres.start()
    eventually(lambda: call(0, "/readyz").is_success)
    with watching(pair.apis[0].url, project_id, pair.token) as socket:
        call(1, project, "PATCH", json={"name": "Back"})
        hear(socket, "project")


def test_only_probes_are_answered_under_any_host_name(call):
    def statuses(host):
        paths = ("/healthz", "/readyz", "/metrics", "/api/v1/projects")
        return [call(0, path, headers={"Host": host}).status_code for path in paths]

    assert statuses("Tacit.example") == [200, 200, 200, 200]
    assert statuses("other.example") == [200, 200, 400, 400]


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="There is no /dev/full")
def test_a_full_disk_is_named_as_the_reason(in_process, project_id):
    in_process.app.state.store.blobs.draft = lambda: nullcontext(Path("/dev/full"))
    refused = in_process.post(f"/api/v1/projects/{project_id}/uploads?name=a", content=b"x")
    assert refused.status_code == 507
    assert "disk is full" in refused.json()["detail"]


def test_the_log_ties_an_error_to_its_request_and_keeps_no_secret(in_process, project_id, caplog):
    def fail():
        raise RuntimeError(
            "postgresql://tacit:s3cr@t@db/tacit, Bearer s3cr3t, /sign-in?token=s3cr3t"
        )

    caplog.set_level(logging.INFO, "tacit_api")
    caplog.handler.setFormatter(logs.JsonFormatter())
    in_process.app.state.store.blobs.draft = fail
    reply = in_process.post(f"/api/v1/projects/{project_id}/uploads?name=s3cr3t", content=b"x")
    error, request = map(json.loads, caplog.text.splitlines())
    assert reply.status_code == request["status"] == 500
    assert error["request_id"] == request["request_id"] == reply.headers["x-request-id"]
    assert (request["route"], request["project_id"]) == ("stage_file", project_id)
    assert request["by"] == in_process.get("/api/v1/me").json()["id"]
    assert error["exception"].endswith("postgresql://***@db/tacit, Bearer *** /sign-in?***")
