from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update

from tacit_api.auth.credentials import digest
from tacit_store.tables.people import Guess
from tests.accounts.browser import PASSWORD


@pytest.fixture
def guessed(group):
    """Adds wrong guesses, without the wait for their hashes."""

    def guessed(names_and_sources):
        with group.store.transaction() as db:
            db.add_all(Guess(account=digest(name), source=at) for name, at in names_and_sources)

    return guessed


@pytest.mark.parametrize("exists", [True, False])
def test_an_address_gets_five_guesses_at_a_name_over_all_processes(user, browser, exists):
    name, typists = user.name if exists else "unknown", [browser(api=0), browser(api=1)]
    typists[1].headers["X-Forwarded-For"] = typists[0].headers["X-Forwarded-For"]
    assert [typists[n % 2].sign_in(name, "wrong").status_code for n in range(5)] == [403] * 5
    refusal = typists[0].sign_in(name)
    assert refusal.status_code == 429
    assert 0 < int(refusal.headers["Retry-After"]) <= 900
    assert browser().sign_in(name).status_code == (200 if exists else 403)


def test_guesses_made_at_once_get_no_more_tries(user, browser, guessed):
    guessed((user.name, str(n)) for n in range(18))
    typists = [browser(api=n % 2) for n in range(12)]
    with ThreadPoolExecutor(12) as threads:
        answers = Counter(threads.map(lambda t: t.sign_in(user.name, "x").status_code, typists))
    assert answers[403] <= 2
    assert answers[403] + answers[429] == 12


def test_an_address_cannot_try_one_password_on_many_names(user, browser, guessed):
    typist = browser()
    guessed((str(n), typist.headers["X-Forwarded-For"]) for n in range(49))
    assert typist.sign_in("fiftieth").status_code == 403
    assert typist.sign_in(user.name).status_code == 429


def test_strangers_lock_a_user_out_of_new_browsers_only_and_not_for_long(
    user, admin, browser, guessed, group
):
    user.delete("/session")
    guessed((user.name, str(n)) for n in range(20))
    colleague = browser()
    colleague.accept(admin.invite())
    assert colleague.sign_in(user.name).status_code == 429
    assert user.sign_in(user.name).status_code == 200
    assert colleague.sign_in(user.name).status_code == 429
    with group.store.transaction() as db:
        db.execute(update(Guess).values(created_at=Guess.created_at - 900))
    assert colleague.sign_in(user.name).status_code == 200


def test_a_right_password_forgives_the_slips_before_it(user, browser, guessed):
    laptop = browser()
    guessed([(user.name, laptop.headers["X-Forwarded-For"])] * 4)
    assert laptop.sign_in(user.name).status_code == 200
    laptop.cookies.clear()
    assert [laptop.sign_in(user.name, "slip").status_code for _ in range(2)] == [403, 403]


def test_an_open_session_is_no_way_round_the_limit(user):
    def change(current):
        return user.put("/me/password", json={"current": current, "new": PASSWORD}).status_code

    assert [change(current) for current in [*"abcde", PASSWORD]] == [403] * 5 + [429]
