import secrets

import pytest

from tests.accounts.browser import secret_of
from tests.accounts.provider import new_key


def start(browser, invitation=None):
    body = {"invitation": invitation and secret_of(invitation)}
    return browser.post("/session/attempts", json=body).json()["url"]


def refusal_of(response):
    path, _, refusal = response.headers["location"].partition("?refusal=")
    assert path == "/signed-in"
    return refusal


@pytest.fixture
def arrive(browser, provider):
    def arrive(invitation=None, **claims):
        """Go to the provider and back in a new browser. Returns the user's name, or the refusal."""
        visitor = browser()
        refusal = refusal_of(visitor.get(provider.approve(start(visitor, invitation), **claims)))
        assert bool(refusal) == (visitor.me is None)
        return refusal or visitor.me["name"]

    return arrive


@pytest.fixture
def staff():
    sub = secrets.token_hex(4)
    return {"sub": sub, "email": f"{sub}@staff.example", "email_verified": True}


def test_an_invitation_ties_a_subject_to_an_account(admin, arrive, browser):
    invitation = admin.invite()
    name = invitation["user"]["name"]
    assert arrive(sub="first") == "uninvited"
    assert arrive(invitation, sub="first") == name
    assert arrive(sub="first", email="changed@staff.example", email_verified=True) == name
    assert arrive(invitation, sub="second") == "invitation"
    assert browser().sign_in(name, "").status_code == 403


def test_an_identity_serves_one_account_and_the_other_link_is_not_spent(admin, arrive, staff):
    invitation = admin.invite()
    arrive(**staff)
    assert arrive(invitation, **staff) == "linked"
    assert arrive(invitation, sub="unlinked") == invitation["user"]["name"]


def test_only_verified_addresses_of_the_named_domains_need_no_invitation(arrive, staff):
    for email in ("x@other.example", "x@notstaff.example", "x@staff.example.org", "staff.example"):
        assert arrive(**staff | {"email": email}) == "uninvited"
    assert arrive(**staff | {"email_verified": False}) == "uninvited"
    assert arrive(**staff | {"email": "Visitor@GUESTS.example"}) == "visitor@guests.example"


def test_an_address_never_opens_an_existing_account(admin, arrive, staff):
    admin.invite(name=staff["email"], admin=True)
    assert arrive(**staff) == "uninvited"


def test_disabling_or_resetting_an_account_shuts_its_identity_out(admin, arrive):
    invitation = admin.invite()
    path = f"/users/{invitation['user']['id']}"
    arrive(invitation, sub="leaver")
    admin.patch(path, json={"disabled": True})
    assert arrive(sub="leaver") == "disabled"
    admin.patch(path, json={"disabled": False})
    admin.post(f"{path}/reset")
    assert arrive(sub="leaver") == "uninvited"


@pytest.mark.parametrize(
    "fault",
    [
        {"nonce": "of another attempt"},
        {"aud": "another client"},
        {"iss": "https://issuer.example"},
        {"exp": 1},
        {"key": new_key()},
        {"sub": ""},
    ],
    ids=lambda fault: next(iter(fault)),
)
def test_a_faulty_id_token_signs_nobody_in(arrive, staff, fault):
    assert arrive(**staff | fault) == "provider"
    assert arrive(**staff) == staff["email"]


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(browser, provider, staff):
    asker, idle, busy = browser(), browser(), browser()
    back = provider.approve(start(asker), **staff)
    start(busy)
    assert refusal_of(idle.get(back)) == refusal_of(busy.get(back)) == "provider"
    assert refusal_of(asker.get(back.replace("state=", "state=x"))) == "provider"
    assert refusal_of(asker.get(back.replace("code=", "error="))) == "provider"
    assert idle.me is busy.me is asker.me is None
    assert refusal_of(asker.get(back)) == ""
    assert not asker.me["has_password"]
    assert refusal_of(asker.get(back)) == "provider"


def test_without_a_provider_none_is_offered(browser):
    visitor = browser(api=1)
    assert visitor.get("/session").json()["provider"] is None
    assert visitor.post("/session/attempts", json={}).status_code == 404
