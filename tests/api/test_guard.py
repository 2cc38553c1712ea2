import json
import subprocess
import sys
from http.client import HTTPConnection

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tacit_engine.tables.params import MAX_FILE_BYTES
from tests.deployments import Embedded
from tests.users import bearer

NOTHING = "0" * 16


@pytest.fixture
def browser(lab, deployment):
    if not isinstance(deployment, Embedded):
        pytest.skip("Only embedded mode has a link to sign in with")
    with httpx.Client(base_url=lab.url, trust_env=False) as browser:
        yield browser


def test_the_link_trades_its_token_for_a_cookie(lab, browser):
    assert browser.get("/api/v1/projects").status_code == 401
    response = browser.get(lab.link)
    assert (response.status_code, response.headers["location"]) == (303, "/")
    cookie = response.headers["set-cookie"]
    assert {"httponly", "samesite=strict"} <= set(cookie.lower().split("; "))
    assert lab.token not in cookie
    assert browser.get("/api/v1/projects").json()[0]["id"] == lab.project_id


def test_neither_a_wrong_token_nor_a_sessions_secret_signs_in(lab, browser):
    [secret] = browser.get(lab.link).cookies.values()
    for token in ("wrong", secret):
        assert browser.get("/sign-in", params={"token": token}).status_code == 401
        assert browser.get("/api/v1/projects", headers=bearer(token)).status_code == 401


@pytest.mark.parametrize("origin", [None, "null", "https://example.com", "http://127.0.0.1:1"])
def test_a_cookie_changes_things_only_from_the_apps_own_page(lab, browser, origin):
    browser.get(lab.link)
    path = f"/api/v1/studies/{NOTHING}"
    assert browser.delete(path, headers={"Origin": origin} if origin else {}).status_code == 403
    assert browser.delete(path, headers={"Origin": lab.url}).status_code == 404


def test_a_websocket_needs_a_user_and_the_right_origin(lab, people_study):
    url = f"ws{lab.url[4:]}/api/v1/jobs/{people_study.project().id}/events"
    for headers, status in (({}, 401), (bearer(lab.token) | {"Origin": "null"}, 403)):
        with pytest.raises(InvalidStatus) as refusal, connect(url, additional_headers=headers):
            pass
        assert refusal.value.response.status_code == status


@pytest.mark.parametrize(
    ("host", "status"), [("localhost:1", 200), ("example.com", 400), ("localhost.example:80", 400)]
)
def test_only_its_own_host_names_are_answered(http, host, status):
    response = http.get("/projects", headers={"Host": host})
    assert response.status_code == status
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("projects", 64 * 2**20),
        ("projects/{}/tables?name=x", MAX_FILE_BYTES),
        ("archives", 256 * 2**30),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(lab, path, limit):
    connection = HTTPConnection(lab.url.removeprefix("http://"), timeout=60)
    headers = bearer(lab.token) | {"Content-Length": str(limit + 1)}
    connection.request("POST", "/api/v1/" + path.format(lab.project_id), headers=headers)
    problem = json.load(connection.getresponse())
    connection.close()
    assert problem["status"] == 413
    assert f"{limit // 2**20:,} MiB" in problem["detail"]


@pytest.mark.parametrize("path", ["projects", "session"])
@pytest.mark.parametrize("headers", [{}, bearer("wrong")])
def test_a_strangers_long_body_is_refused_before_it_is_sent(lab, path, headers):
    connection = HTTPConnection(lab.url.removeprefix("http://"), timeout=60)
    connection.request("POST", f"/api/v1/{path}", headers=headers | {"Content-Length": "1000000"})
    response = connection.getresponse()
    assert (json.load(response)["status"], response.headers["www-authenticate"]) == (401, "Bearer")
    connection.close()


def test_a_users_long_body_is_read(http):
    body = '{"name": " "}'.ljust(1_000_000)
    response = http.post("/projects", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, response.json()["detail"][:5]) == (422, "name:")


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("GET", f"/studies/{NOTHING}", None, 404, "no such study"),
        ("GET", "/studies/1", None, 422, "study_id"),
        ("POST", "/projects", '{"name": " "}', 422, "name"),
        ("POST", "/projects", '{"name": "a", "nme": 1}', 422, "nme"),
        ("POST", "/projects", '{"name": "\\ud800"}', 422, "name"),
        ("POST", "/projects", "{", 422, "JSON"),
        ("POST", "/projects", [b"{}"], 411, "Content-Length"),
        ("GET", "/no-such-route", None, 404, "Not Found"),
    ],
)
def test_errors_are_problem_documents(http, method, path, body, status, cause):
    response = http.request(
        method, path, content=body, headers={"Content-Type": "application/json"}
    )
    assert response.headers["content-type"] == "application/problem+json"
    assert response.status_code == response.json()["status"] == status
    assert cause in response.json()["detail"]


def test_the_api_imports_no_heavy_library():
    code = "import sys, tacit.launcher.lab, tacit_api.app, tacit_worker.pool; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tacit_api.views.routes" in loaded
    assert not {"torch", "numba", "shap"} & set(loaded)
