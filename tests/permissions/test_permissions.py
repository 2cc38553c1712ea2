"""Every route of the OpenAPI schema and every WebSocket, as everyone who might call it."""

import json
import os

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import select
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tacit_api.app import create_app
from tacit_store import upkeep
from tacit_store.blobs import KEY
from tacit_store.tables.base import Base
from tests.permissions.routes import OUTSIDE_THE_SCHEMA, ROUTES, SOCKETS
from tests.permissions.world import World
from tests.users import add_user, bearer

ROLES = ["viewer", "editor", "owner"]
NOTHING = "0" * 16
FOR_OTHER_REASONS = {
    "change_password": 403,  # It is not their password.
    "read_corpus_again": 409,  # The corpus has an experiment.
    "delete_class": 422,  # It is the root.
}
"""Refusals that come after the caller has been let in."""


@pytest.fixture(scope="module")
def ours(deployment):
    with World(deployment) as world:
        yield world


@pytest.fixture(scope="module")
def theirs(deployment):
    with World(deployment) as world:
        yield world


def needing(*least):
    return [name for name, route in ROUTES.items() if route.least in least]


def answers(world, token, names):
    replies = {name: world.send(name, token) for name in names}
    # With a blob's key, a later route might let its holder name another project's file.
    assert not [
        n for n, reply in replies.items() if n != "export_project" and KEY.search(reply.text)
    ]
    return {name: reply.status_code for name, reply in replies.items()}


def refusals(world, token, names):
    return {name: status for name, status in answers(world, token, names).items() if status >= 300}


def contents(world, but=()):
    """Every row of the project."""
    world.at_rest()
    tables = (table for table in Base.metadata.sorted_tables if table.name not in but)
    with world.deployment.store.transaction() as db:
        return {
            table.name: sorted(map(repr, db.execute(select(table).where(key == world.project_id))))
            for table in tables
            if (key := table.c.id if table.name == "projects" else table.c.get("project_id"))
            is not None
        }


def references(world):
    """Each route, with each field of its query or body that holds ids."""
    found = {
        (name, field)
        for name in ROUTES
        for (field, *_), schema in world.inputs(name)
        # Only the command reads a sweep file's `experiment`.
        if schema.get("pattern") == "^[0-9a-f]{16}$" and field != "experiment"
    }
    return sorted(found)


def test_no_route_is_left_out():
    app = create_app()
    served = sorted(route.name for route in iter_route_contexts(app.routes))
    assert served == sorted([*ROUTES, *SOCKETS, *OUTSIDE_THE_SCHEMA])
    operations = (each for methods in app.openapi()["paths"].values() for each in methods.values())
    public = {each["operationId"]: each.get("security") == [] for each in operations}
    assert public == {name: route.least == "anyone" for name, route in ROUTES.items()}


def test_whoever_is_refused_changes_nothing(deployment, ours, theirs):
    admin = add_user(deployment, admin=True)
    disabled = add_user(deployment, ours.project_id, "owner", disabled=True)
    before = contents(ours)
    for token, status, names in [
        (None, 401, needing("user", *ROLES, "admin")),
        (disabled, 401, needing(*ROLES)),
        (theirs.tokens["owner"], 404, [*needing(*ROLES), "revoke_token"]),
        (admin, 404, [*needing(*ROLES), "revoke_token"]),
        (ours.tokens["viewer"], 403, needing("editor", "owner", "admin")),
        (ours.tokens["editor"], 403, needing("owner", "admin")),
        (ours.tokens["owner"], 403, needing("admin")),
    ]:
        assert answers(ours, token, names) == dict.fromkeys(names, status)
    assert contents(ours) == before


def test_a_non_member_is_told_of_no_project(deployment, ours):
    token = add_user(deployment)
    reads = [name for name in needing("anyone", "user") if ours.operations[name]["method"] == "get"]
    for name in reads:
        assert ours.project_id not in ours.send(name, token).raise_for_status().text


def test_a_viewer_explores_everything_and_changes_nothing_that_others_see(ours):
    before = contents(ours, but=("jobs", "address_parts"))
    assert refusals(ours, ours.tokens["viewer"], needing("viewer")) == {}
    assert contents(ours, but=("jobs", "address_parts")) == before


@pytest.mark.parametrize("role", ["editor", "owner"])
def test_a_role_can_do_all_that_it_should(deployment, world, role):
    names = needing("user", *ROLES[: ROLES.index(role) + 1])
    # The token that is revoked is the owner's.
    expected = FOR_OTHER_REASONS | ({"revoke_token": 404} if role == "editor" else {})
    with deployment.paused():
        assert refusals(world, world.tokens[role], names) == expected
    assert refusals(world, add_user(deployment, admin=True), needing("admin")) == {}


def test_a_websocket_is_for_members(deployment, ours, theirs):
    def status(path, token):
        url = f"ws{deployment.url[4:]}/api/v1{path.format(w=ours)}"
        try:
            with connect(url, additional_headers=bearer(token), proxy=None) as socket:
                return 101 if json.loads(socket.recv(60)) else None
        except InvalidStatus as refusal:
            return refusal.response.status_code

    tokens = ["wrong", theirs.tokens["owner"], *map(ours.tokens.get, ROLES)]
    for path in SOCKETS.values():
        assert [status(path, token) for token in tokens] == [401, 404, 101, 101, 101]


def test_no_query_or_body_can_refer_to_another_project(ours, theirs):
    for each in (ours, theirs):
        each.do("add_member", name=ours.newcomer, role="editor")
    before, fields = contents(ours), references(ours)
    assert ("train_model", "pretrained") in fields
    for name, field in fields:
        foreign = theirs.sample(name)[field]
        missing = [NOTHING] if isinstance(foreign, list) else NOTHING
        unknown, unseen, seen = (
            ours.send(name, ours.tokens[caller], ours.sample(name) | {field: id})
            for caller, id in [("owner", missing), ("owner", foreign), ("newcomer", foreign)]
        )
        assert unseen.text == unknown.text, f"{name} tells that the {field} exists"
        assert seen.is_client_error or seen.text == unknown.text, f"{name} takes the {field}"
    assert contents(ours) == before


@pytest.mark.parametrize(
    ("name", "part"),
    [("change_role", "user_id"), ("remove_member", "user_id"), ("get_address_part", "digest")],
)
def test_a_path_cannot_mix_two_projects(ours, theirs, monkeypatch, name, part):
    monkeypatch.setattr(ours, part, getattr(theirs, part))
    assert ours.send(name, ours.tokens["owner"]).status_code == 404


def test_equal_data_shares_no_result_and_outlives_the_other_projects_copy(deployment, ours, world):
    ours.finished(ours.do("create_view", seed=7)["id"])
    with deployment.paused():
        again, elsewhere = (each.do("create_view", seed=7) for each in (ours, world))
    assert (again["state"], elsewhere["state"]) == ("succeeded", "queued")
    with deployment.store.transaction() as db:
        for key in upkeep.named_blobs(db):
            os.utime(deployment.store.blobs.path(key), (0, 0))
    world.do("delete_project")
    upkeep.collect_garbage(deployment.store)
    assert (
        refusals(ours, ours.tokens["viewer"], ["export_project", "get_export", "get_figure"]) == {}
    )
