import unicodedata

import pytest
from sqlalchemy import select

from tacit_store.tables.base import Base
from tacit_store.tables.people import User
from tests.accounts.browser import PASSWORD, secret_of

OTHER = "another long password"


def test_a_name_in_any_case_signs_in_and_the_session_holds_on_every_process(user, browser):
    laptop = browser()
    assert laptop.get("/session").json() == {"me": None, "lab": True, "provider": "single sign-on"}
    assert laptop.get("/projects").status_code == 401
    assert laptop.sign_in(f" {user.name.upper()} ").json()["id"] == user.id
    assert [project["role"] for project in laptop.get("/projects").json()] == ["owner"]

    elsewhere = browser(api=1)
    [secret] = (each.value for each in laptop.cookies.jar if "session" in each.name)
    elsewhere.headers["Cookie"] = f"__Host-tacit_session_{elsewhere.base_url.port}={secret}"
    assert elsewhere.me["id"] == user.id


@pytest.mark.parametrize(("api", "secure"), [(0, False), (1, True)])
def test_cookies_are_kept_from_scripts_other_sites_and_plain_http(user, browser, api, secure):
    cookies = browser(api=api).sign_in(user.name).headers.get_list("set-cookie")
    assert len(cookies) == 2
    for cookie in cookies:
        flags = set(cookie.lower().split("; "))
        assert {"httponly", "samesite=strict", "path=/"} <= flags
        assert ("secure" in flags) == cookie.startswith("__Host-") == secure


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(user, admin, browser):
    names = user.name, "nobody", admin.invite()["user"]["name"]
    answers = [browser().sign_in(name, OTHER) for name in names]
    assert {(answer.status_code, answer.text) for answer in answers} == {(403, answers[0].text)}
    assert not any(answer.cookies for answer in answers)


def test_signing_out_ends_the_session_on_the_server(user, browser):
    copy = browser()
    copy.cookies.update(user.cookies)
    assert copy.me
    assert user.delete("/session").status_code == 204
    assert user.me is copy.me is None


def test_a_session_ends_after_thirty_days(user, pass_days):
    pass_days(user.id, 29.9)
    assert user.me
    pass_days(user.id, 0.2)
    assert user.get("/me").status_code == 401


def test_a_new_password_ends_other_sessions_but_no_tokens(user, browser):
    laptop, program = browser(), browser(user.new_token()["token"])
    laptop.sign_in(user.name)
    assert user.put("/me/password", json={"current": OTHER, "new": OTHER}).status_code == 403
    assert user.put("/me/password", json={"current": PASSWORD, "new": "short"}).status_code == 422
    assert laptop.me
    assert user.put("/me/password", json={"current": PASSWORD, "new": OTHER}).status_code == 204
    assert user.me == program.me != laptop.me
    assert laptop.sign_in(user.name).status_code == 403
    assert laptop.sign_in(user.name, OTHER).status_code == 200


def test_a_password_is_the_same_however_its_accents_were_typed(admin, browser):
    name = browser().accept(admin.invite(), "crème brûlée 🍮\0").json()["name"]
    assert browser().sign_in(name, unicodedata.normalize("NFD", "crème brûlée 🍮\0")).is_success


@pytest.mark.parametrize("name", [r"a\u0000", r"\ud800", "", "a" * 201])
def test_an_impossible_name_or_password_is_refused_without_an_echo(browser, name):
    body = f'{{"name": "{name}", "password": "secret\\udc00"}}'
    answer = browser().post("/session", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 422
    assert "secret" not in answer.text


def test_a_token_is_shown_once_and_works_until_revoked_or_expired(user, admin, browser, pass_days):
    made = [user.new_token(), user.new_token(days=None), user.new_token(days=None)]
    programs = [browser(each.pop("token")) for each in made]
    assert [program.me["id"] for program in programs] == [user.id] * 3
    assert user.get("/me/tokens").json() == made[::-1]

    assert admin.delete(f"/me/tokens/{made[1]['id']}").status_code == 404
    assert programs[1].me
    assert user.delete(f"/me/tokens/{made[1]['id']}").status_code == 204
    pass_days(user.id, 91)
    assert [program.get("/me").status_code for program in programs] == [401, 401, 200]
    assert programs[2].get("/me/tokens").json() == [made[2]]


def test_one_kind_of_secret_does_not_pass_for_another(user, admin, browser, group):
    for secret in [*user.cookies.values(), secret_of(admin.invite())]:
        assert browser(secret).me is None
    token, visitor = user.new_token()["token"], browser()
    assert visitor.post("/invitations/lookup", json={"invitation": token}).status_code == 404
    assert visitor.get(f"{group.url}/sign-in", params={"token": token}).status_code == 303
    assert visitor.me is None


def test_the_database_holds_no_secret(user, admin, browser, group):
    browser().sign_in(OTHER, "typed into the wrong field")
    secrets = [PASSWORD, OTHER, user.new_token()["token"], secret_of(admin.invite())]
    with group.store.transaction() as db:
        dump = str([db.execute(select(table)).all() for table in Base.metadata.sorted_tables])
        assert db.get(User, user.id).password_hash.startswith("$argon2id$")
    assert user.name in dump
    assert not [secret for secret in [*secrets, *user.cookies.values()] if secret in dump]
