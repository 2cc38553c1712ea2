import pytest
from typer.testing import CliRunner

from tacit import TacitError
from tacit.cli import app
from tests.accounts.browser import PASSWORD


@pytest.fixture
def tacit_user(group):
    def tacit_user(*arguments, typed=PASSWORD, **settings):
        options = {"env": group.environment(**settings), "catch_exceptions": False}
        return CliRunner().invoke(app, ["user", *arguments], f"{typed}\r\n", **options).stdout

    return tacit_user


def test_the_first_user_of_an_empty_database_is_its_admin(tacit_user, postgres):
    empty = {"database_url": postgres.new_database()}
    assert tacit_user("add", "First", **empty) == "Added first as an admin.\n"
    tacit_user("add", "second", **empty)
    tacit_user("add", "third", "--admin", **empty)
    assert tacit_user("list", **empty) == "first\tadmin\nsecond\nthird\tadmin\n"


def test_a_user_is_added_given_a_token_and_reset(tacit_user, browser):
    tacit_user("add", "operator")
    laptop, program = browser(), browser(tacit_user("token", "Operator").strip())
    assert laptop.sign_in("operator").json() == program.me
    tacit_user("reset", "operator", typed=" spaces are kept ")
    assert laptop.me is program.me is None
    assert laptop.sign_in("operator", " spaces are kept ").status_code == 200


@pytest.mark.parametrize(
    ("arguments", "typed", "cause"),
    [
        (["add", "owner"], PASSWORD, "“owner” already"),
        (["add", "two words"], PASSWORD, "^A name has"),
        (["add", "brief"], "short", "password: .* at least 12 characters"),
        (["reset", "nobody"], PASSWORD, "no user called “nobody”"),
        (["token", "owner", "--days", "0"], "", "days: "),
    ],
)
def test_a_mistake_is_named(tacit_user, arguments, typed, cause):
    with pytest.raises(TacitError, match=cause):
        tacit_user(*arguments, typed=typed)
