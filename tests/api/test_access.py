"""Every route of a study, as its project's owner, a viewer and a stranger."""

import re

import pytest

import tacit
from tests.people import RICH, people_frame
from tests.users import add_user, bearer

READS = {
    "GET /projects/{project}/tables": None,
    "GET /projects/{project}/studies": None,
    "GET /tables/{table}": None,
    "POST /tables/{table}/excerpt": {},
    "GET /tables/{table}/matches?text=a": None,
    "GET /studies/{study}": None,
    "GET /studies/{study}/pies": None,
    "POST /studies/{study}/nodes/{node}/bars": {"attribute": "town"},
    "GET /studies/{study}/nodes/{node}/levels?attribute=town": None,
    "POST /studies/{study}/views": {},
    "GET /views/{view}/points": None,
    "POST /views/{view}/embeddings": None,
    "POST /views/{view}/evidence": {},
    "POST /views/{view}/explanations": {"rows_a": [1, 2]},
    "POST /views/{view}/exports": {},
    "GET /embeddings/{embeddings}": None,
    "GET /explanations/{explanations}/distribution?column=wine": None,
    "GET /exports/{exports}": None,
    "GET /jobs/{view}": None,
}
EDITS = {
    "PATCH /projects/{project}": {"name": "x"},
    "DELETE /projects/{project}": None,
    "POST /projects/{project}/tables?name=x": {},
    "POST /projects/{project}/examples/gapminder": None,
    "PATCH /tables/{table}": {"name": "x"},
    "DELETE /tables/{table}": None,
    "POST /tables/{table}/readings": {},
    "POST /tables/{table}/studies": {},
    "PATCH /studies/{study}": {"version": 2, "name": "x"},
    "DELETE /studies/{study}": None,
    "PUT /studies/{study}/nodes/{node}/split": {"version": 2, "attribute": "town"},
    "DELETE /studies/{study}/nodes/{node}/split?version=2": None,
    "PATCH /studies/{study}/nodes/{node}": {"version": 2, "name": "x"},
    "DELETE /studies/{study}/nodes/{node}?version=2": None,
    "POST /jobs/{view}/cancel": None,
}


@pytest.fixture(scope="module")
def ids(lab, http):
    with tacit.connect(lab.url, lab.token, project="Private") as private:
        table = private.upload_table(people_frame())
        study = table.study()
        low, _ = study.split("income", edges=[RICH])
        view = study.project()
    ids = {"project": private.project_id, "table": table.id, "study": study.id, "view": view.id}
    for kind in ("embeddings", "explanations", "exports"):
        job = http.post(f"/views/{view.id}/{kind}", json=READS[f"POST /views/{{view}}/{kind}"])
        ids[kind] = http.get(f"/jobs/{job.json()['id']}?wait=60").json()["id"]
    return ids | {"node": low.id}


@pytest.fixture
def statuses(http, ids):
    def statuses(routes, token):
        return {
            route: http.request(
                *route.format(**ids).split(), json=body, headers=bearer(token)
            ).status_code
            for route, body in routes.items()
        }

    return statuses


def test_the_lists_above_miss_no_route(http):
    def shape(route):
        return re.sub(r"{\w+}", "{}", route.partition("?")[0])

    routes = {
        shape(f"{method.upper()} {path.removeprefix('/api/v1')}")
        for path, methods in http.get("/openapi.json").json()["paths"].items()
        for method, route in methods.items()
        if {"tables", "studies", "views"} & set(route["tags"])
    }
    assert routes
    assert routes <= set(map(shape, READS | EDITS))


def test_without_a_token_nothing_answers(statuses):
    assert statuses(READS | EDITS, "wrong") == dict.fromkeys(READS | EDITS, 401)


def test_a_stranger_finds_nothing_through_any_id(statuses, http, lab_home):
    token = add_user(lab_home)
    assert statuses(READS | EDITS, token) == dict.fromkeys(READS | EDITS, 404)
    assert http.get("/projects", headers=bearer(token)).json() == []


def test_a_viewer_sees_all_and_changes_nothing(statuses, ids, lab_home):
    token = add_user(lab_home, ids["project"], "viewer")
    assert set(statuses(READS, token).values()) == {200, 202}
    assert statuses(EDITS, token) == dict.fromkeys(EDITS, 403)


def test_an_editor_changes_studies_but_not_the_project(statuses, ids, lab_home):
    routes = {
        route: EDITS[route] for route in ("DELETE /projects/{project}", "PATCH /tables/{table}")
    }
    assert list(statuses(routes, add_user(lab_home, ids["project"], "editor")).values()) == [
        403,
        200,
    ]


def test_projects_keep_their_tables_apart_and_take_them_along(lab, http):
    with tacit.connect(lab.url, lab.token, project="Brief") as brief:
        table = brief.upload_table(people_frame(5))
        assert [each.id for each in brief.tables()] == [table.id]
    assert table.id not in [each.id for each in lab.tables()]
    path = f"/projects/{brief.project_id}"
    assert http.patch(path, json={"name": "<b>x</b>"}).json()["name"] == "<b>x</b>"
    assert http.delete(path).status_code == 204
    assert http.get(f"/tables/{table.id}").status_code == 404
