from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Thread

import pytest
from sqlalchemy import text, update

from tacit_store.tables.people import Credential
from tests.accounts.browser import Browser
from tests.accounts.provider import CLIENT_ID, CLIENT_SECRET, Provider
from tests.deployments import Lab
from tests.processes import eventually
from tests.users import bearer


@pytest.fixture(scope="package")
def provider():
    with Provider() as provider:
        Thread(target=provider.serve_forever).start()
        yield provider
        provider.shutdown()


@pytest.fixture(scope="package")
def group(tmp_path_factory, postgres, provider):
    """A lab of these tests' own. Its second API process is set up for HTTPS, with no provider."""
    with Lab(tmp_path_factory.mktemp("group"), postgres, trusted_proxies="127.0.0.1") as lab:
        lab.add_api(
            oidc_issuer=provider.url,
            oidc_client_id=CLIENT_ID,
            oidc_client_secret=CLIENT_SECRET,
            oidc_domains="staff.example, Guests.example",
        )
        lab.add_api(public_url="https://tacit.example")
        yield lab


@pytest.fixture
def browser(group):
    """Opens a new browser, on the first API process unless another is named."""
    with ExitStack() as browsers:

        def browser(token=None, api=0):
            opened = browsers.enter_context(Browser(group.apis[api].url))
            opened.headers.update(bearer(token) if token else {})
            return opened

        yield browser


@pytest.fixture
def admin(group, browser):
    return browser(group.token)


@pytest.fixture
def user(admin, browser):
    """The browser in which a new user has accepted their invitation."""
    user = browser()
    accepted = user.accept(admin.invite()).json()
    user.id, user.name = accepted["id"], accepted["name"]
    return user


@pytest.fixture
def pass_days(group):
    def pass_days(user_id, days):
        theirs = update(Credential).filter_by(user_id=user_id)
        with group.store.transaction() as db:
            db.execute(theirs.values(expires_at=Credential.expires_at - days * 86_400))

    return pass_days


@pytest.fixture
def race(group):
    def race(table, *requests):
        """Let no request write to the table until all have got as far as they can."""
        waiting = text("SELECT count(*) FROM pg_locks WHERE NOT granted")
        with ThreadPoolExecutor() as threads, group.store.engine.begin() as connection:
            connection.execute(text(f"LOCK TABLE {table} IN SHARE MODE"))
            responses = list(map(threads.submit, requests))
            eventually(lambda: connection.scalar(waiting) >= len(requests))
        return sorted(response.result().status_code for response in responses)

    return race
