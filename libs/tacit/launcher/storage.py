"""A deployment's settings and store, with their failures as sentences for its admin."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

from obstore.exceptions import BaseError as ObjectStoreError
from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

from tacit.errors import TacitError
from tacit.home import Home
from tacit_store import database
from tacit_store.database import NewerDatabaseError
from tacit_store.settings import Settings
from tacit_store.store import Store

_LAB_URLS = {
    "TACIT_DATABASE_URL": "postgresql://tacit:PASSWORD@HOST/tacit",
    "TACIT_BROKER_URL": "redis://:PASSWORD@HOST",
    "TACIT_BLOB_URL": "file:///SHARED/FOLDER or s3://BUCKET",
}


def embedded_settings(home: Home) -> Settings:
    with _checking_settings():
        return Settings.embedded(home.path)


def lab_settings(**choices: Any) -> Settings:
    if missing := [name for name in _LAB_URLS if not os.environ.get(name)]:
        examples = "".join(f"\n  {name}={_LAB_URLS[name]}" for name in missing)
        raise TacitError(f"A lab needs these environment variables too, such as:{examples}")
    with _checking_settings():
        return Settings(**choices)


def open_store(home: Path) -> AbstractContextManager[Store]:
    """The lab's store if the environment names its database, or else that of a home."""
    is_lab = os.environ.get("TACIT_DATABASE_URL")
    return migrated(lab_settings() if is_lab else embedded_settings(Home(home)))


@contextmanager
def migrated(settings: Settings) -> Iterator[Store]:
    with ExitStack() as cleanup:
        with reaching_storage():
            store = Store(settings)
            cleanup.callback(store.engine.dispose)
            database.migrate(store.engine)
        yield store


@contextmanager
def reaching_storage() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise TacitError(f"The database cannot be used: {error.orig}") from None
    except NewerDatabaseError:
        raise TacitError(
            "The database is from a newer version of Tacit. Upgrade this one."
        ) from None
    except (ObjectStoreError, OSError) as error:
        raise TacitError(f"The blobs cannot be used: {str(error).splitlines()[0]}") from None


@contextmanager
def _checking_settings() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        faults = (f"TACIT_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors())
        raise TacitError(" ".join(faults)) from None
