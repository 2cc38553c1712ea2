import pytest

from tests.users import add_user


@pytest.fixture
def newcomer(group, browser):
    def newcomer(api=0):
        user = browser(add_user(group), api)
        user.id, user.name = user.me["id"], user.me["name"]
        return user

    return newcomer


@pytest.fixture
def owner(newcomer):
    return newcomer()


@pytest.fixture
def project(owner):
    return f"/projects/{owner.post('/projects', json={'name': 'Shared'}).json()['id']}"


@pytest.fixture
def member(newcomer, owner, project):
    def member(role):
        user = newcomer(api=1)
        assert owner.post(f"{project}/members", json={"name": user.name, "role": role}).is_success
        return user

    return member


def roles(user, project):
    return {each["user_id"]: each["role"] for each in user.get(f"{project}/members").json()}


def test_an_owner_adds_changes_and_removes_a_member(owner, project, newcomer):
    guest = newcomer()
    new = {"name": guest.name.upper(), "role": "viewer"}
    assert guest.get(f"{project}/members").status_code == 404
    assert guest.name in owner.get(f"{project}/candidates").json()

    assert owner.post(f"{project}/members", json=new).status_code == 201
    assert owner.post(f"{project}/members", json=new).status_code == 409
    assert owner.post(f"{project}/members", json=new | {"name": "nobody"}).status_code == 404
    assert guest.name not in owner.get(f"{project}/candidates").json()
    assert roles(guest, project) == {owner.id: "owner", guest.id: "viewer"}

    owner.patch(f"{project}/members/{guest.id}", json={"role": "editor"})
    assert guest.get(project).json()["role"] == "editor"
    assert owner.delete(f"{project}/members/{guest.id}").status_code == 204
    assert guest.get(project).status_code == 404
    assert owner.delete(f"{project}/members/{guest.id}").status_code == 404


@pytest.mark.parametrize("role", ["viewer", "editor"])
def test_other_members_can_only_leave(owner, project, member, role):
    user = member(role)
    refused = [
        user.post(f"{project}/members", json={"name": "owner", "role": "viewer"}),
        user.patch(f"{project}/members/{user.id}", json={"role": "owner"}),
        user.delete(f"{project}/members/{owner.id}"),
    ]
    assert {answer.status_code for answer in refused} == {403}
    assert user.delete(f"{project}/members/{user.id}").status_code == 204
    assert roles(owner, project) == {owner.id: "owner"}


def test_an_invited_user_arrives_in_the_project_that_awaits_them(owner, project, admin, browser):
    invitation, guest = admin.invite(), browser()
    owner.post(f"{project}/members", json={"name": invitation["user"]["name"], "role": "editor"})
    guest.accept(invitation)
    assert [each["name"] for each in guest.get("/projects").json()] == ["Shared"]


def test_the_last_owner_who_can_sign_in_stays(owner, project, member, admin):
    myself = f"{project}/members/{owner.id}"
    owner.post(f"{project}/members", json={"name": admin.invite()["user"]["name"], "role": "owner"})
    admin.patch(f"/users/{member('owner').id}", json={"disabled": True})
    assert owner.delete(myself).status_code == 409
    assert owner.patch(myself, json={"role": "editor"}).status_code == 409
    member("owner")
    assert owner.delete(myself).status_code == 204


def test_two_owners_cannot_both_leave_at_once(owner, project, member, race):
    def leaving(user):
        return lambda: user.delete(f"{project}/members/{user.id}")

    assert race("memberships", leaving(owner), leaving(member("owner"))) == [204, 409]


def test_two_owners_cannot_both_demote_the_other_at_once(owner, project, member, race):
    def demoting(user, other):
        return lambda: user.patch(f"{project}/members/{other.id}", json={"role": "viewer"})

    other = member("owner")
    assert race("memberships", demoting(owner, other), demoting(other, owner)) == [200, 403]
    assert sorted(roles(owner, project).values()) == ["owner", "viewer"]
