"""Limit wrong passwords. They are counted in the database, which all API processes share.

A browser in which the user has signed in before has an allowance of its own, so strangers who use
up the account's cannot keep the user out (OWASP's "device cookies").
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from fastapi import HTTPException, Request
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tacit_api.auth import cookies, credentials
from tacit_store.clock import Now
from tacit_store.store import Store
from tacit_store.tables.people import Guess, User

WINDOW_SECONDS = 900
PER_ACCOUNT_AND_SOURCE, PER_ACCOUNT, PER_SOURCE = 5, 20, 50


@contextmanager
def guessing(store: Store, request: Request, name: str) -> Iterator[None]:
    """Refuse the block after too many wrong guesses. It counts as one unless it ends well."""
    # Stored before the others are counted, so that guesses made at once all see each other.
    with store.transaction() as db:
        db.add(guess := _guess_at(db, request, name))
        db.execute(delete(Guess).where(Guess.created_at < Now() - WINDOW_SECONDS))
    with store.transaction() as db:
        if seconds := _seconds_to_wait(db, guess):
            db.execute(delete(Guess).filter_by(id=guess.id))
    if seconds:
        detail = f"Too many wrong passwords. Try again in {ceil(seconds / 60)} min."
        raise HTTPException(429, detail, {"Retry-After": str(seconds)})
    yield
    with store.transaction() as db:
        db.execute(delete(Guess).filter_by(account=guess.account, source=guess.source))


def _guess_at(db: Session, request: Request, name: str) -> Guess:
    browser = cookies.read(request, "browser")
    user_id = credentials.holder(db, "browser", browser)
    if user_id and db.get_one(User, user_id).name == name:
        return Guess(account=credentials.digest(browser), source=credentials.digest(browser))
    address = request.client.host if request.client else ""
    return Guess(account=credentials.digest(name), source=address)


def _seconds_to_wait(db: Session, guess: Guess) -> int:
    account, source = Guess.account == guess.account, Guess.source == guess.source
    limits = [
        (account & source, PER_ACCOUNT_AND_SOURCE),
        (account, PER_ACCOUNT),
        (source, PER_SOURCE),
    ]
    seconds_left = select(Guess.created_at + WINDOW_SECONDS - Now()).where(Guess.id != guess.id)
    newest_first = seconds_left.order_by(Guess.created_at.desc()).limit(1)
    waits = (db.scalar(newest_first.where(same).offset(limit - 1)) or 0 for same, limit in limits)
    return ceil(max(0, *waits))
