import pytest
from sqlalchemy import update

from tacit_store.tables.datasets import Dataset
from tacit_store.tables.people import User
from tests.accounts.browser import secret_of
from tests.users import add_user


def test_an_invitation_names_its_user_and_works_once(admin, browser):
    invitation, guest = admin.invite(name="New.Analyst@lab.example"), browser()
    lookup = {"invitation": secret_of(invitation)}
    found = guest.post("/invitations/lookup", json=lookup).json()
    assert found == {"name": "new.analyst@lab.example", "invited": True}
    assert guest.accept(invitation, "too short").status_code == 422
    assert guest.accept(invitation).json() == guest.me
    assert not guest.me["admin"]
    assert guest.post("/invitations/lookup", json=lookup).status_code == 404
    assert browser().accept(invitation).status_code == 404


def test_of_two_who_accept_at_once_one_gets_in(admin, browser, race):
    invitation = admin.invite()
    guests = [lambda api=api: browser(api=api).accept(invitation) for api in (0, 1)]
    assert race("credentials", *guests) == [200, 404]


def test_a_link_leads_to_the_public_address(group, browser):
    link = browser(group.token, api=1).invite()["link"]
    assert link.startswith("https://tacit.example/invitation#")


def test_an_invitation_can_expire_be_replaced_or_be_withdrawn(admin, browser, pass_days):
    old, replaced, withdrawn = (admin.invite() for _ in range(3))
    pass_days(old["user"]["id"], 7)
    new = admin.post(f"/users/{replaced['user']['id']}/reset").json()
    assert admin.delete(f"/users/{withdrawn['user']['id']}").status_code == 204
    statuses = [browser().accept(each).status_code for each in (old, replaced, withdrawn, new)]
    assert statuses == [404, 404, 404, 200]
    assert admin.delete(f"/users/{new['user']['id']}").status_code == 409


@pytest.mark.parametrize("name", ["", "two words", "оwner", "-x", "a" * 101, "line\n", "nul\0"])
def test_a_name_that_could_mislead_is_refused_with_the_rule(admin, name):
    assert admin.invite(name=name)["detail"].startswith("A name has up to 100")


def test_a_name_is_taken_in_any_case(admin):
    assert admin.invite(name="OWNER")["status"] == 409


def test_only_an_admin_manages_users_and_that_opens_no_project(user, admin):
    path, [project] = f"/users/{user.id}", user.get("/projects").json()
    refused = [user.get("/users"), user.patch(path, json={"admin": True}), user.delete(path)]
    refused += [user.post("/users", json={"name": "x"}), user.post(f"{path}/reset")]
    assert {answer.status_code for answer in refused} == {403}
    assert admin.get(f"/projects/{project['id']}").status_code == 404
    admin.patch(path, json={"admin": True})
    assert user.name in [each["name"] for each in user.get("/users").json()]


def test_a_change_leaves_the_rest_as_it_is(admin):
    path = f"/users/{admin.invite(admin=True)['user']['id']}"
    changed = admin.patch(path, json={"quota_bytes": 5 * 10**12}).json()
    assert (changed["admin"], changed["quota_bytes"]) == (True, 5 * 10**12)
    assert admin.patch(path, json={"admin": False}).json() == changed | {"admin": False}
    assert admin.patch(path, json={"quota_bytes": None}).json()["quota_bytes"] is None
    for wrong in ({"quota_bytes": -1}, {"quota_bytes": 10**30}, {"admin": None}):
        assert admin.patch(path, json=wrong).status_code == 422


def test_an_admin_sees_how_much_each_user_stores(user, admin, group):
    [project] = user.get("/projects").json()
    with group.store.blobs.draft() as draft:
        draft.write_bytes(bytes(1234))
        blob = group.store.blobs.put(draft)
    with group.store.transaction() as db:
        db.add(Dataset(project_id=project["id"], name="Survey", source_blob=blob))
    used = {each["id"]: each["used_bytes"] for each in admin.get("/users").json()}
    assert (used[user.id], used[admin.me["id"]]) == (1234, 0)


def test_disabling_ends_sessions_and_tokens_for_good(user, admin, browser):
    path, program = f"/users/{user.id}", browser(user.new_token()["token"])
    admin.patch(path, json={"disabled": True})
    assert user.me is program.me is None
    assert "disabled" in user.sign_in(user.name).json()["detail"]
    assert "disabled" not in user.sign_in(user.name, "a guess").json()["detail"]
    assert admin.post(f"{path}/reset").status_code == 409
    admin.patch(path, json={"disabled": False})
    assert user.me is program.me is None
    assert user.sign_in(user.name).status_code == 200


def test_a_reset_leaves_only_its_link_and_the_users_work(user, admin, browser):
    program, projects = browser(user.new_token()["token"]), user.get("/projects").json()
    invitation = admin.post(f"/users/{user.id}/reset").json()
    assert user.me is program.me is None
    assert user.sign_in(user.name).status_code == 403
    assert user.accept(invitation, "a brand new password").json()["id"] == user.id
    assert user.get("/projects").json() == projects


@pytest.fixture
def only_admins(group, browser):
    """Two admins, on a process each, with no other beside them."""
    with group.store.transaction() as db:
        db.execute(update(User).values(admin=False))
    yield [browser(add_user(group, admin=True), api) for api in (0, 1)]
    with group.store.transaction() as db:
        db.execute(update(User).filter_by(name="owner").values(admin=True))


def test_the_last_admin_who_can_sign_in_stays(only_admins):
    last, other = only_admins
    path = f"/users/{last.me['id']}"
    last.invite(admin=True)
    assert last.patch(f"/users/{other.me['id']}", json={"disabled": True}).status_code == 200
    assert last.patch(path, json={"admin": False}).status_code == 409
    assert last.patch(path, json={"disabled": True}).status_code == 409
    assert last.post(f"{path}/reset").status_code == 409
    assert last.me["admin"]


def test_two_admins_cannot_both_step_down_at_once(only_admins, race):
    def stepping_down(admin):
        return lambda: admin.patch(f"/users/{admin.me['id']}", json={"admin": False})

    assert race("users", *map(stepping_down, only_admins)) == [200, 409]
