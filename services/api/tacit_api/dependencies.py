"""What routes ask for: the store, a transaction, and the signed-in caller."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException
from sqlalchemy import Select, select
from sqlalchemy.orm import Session
from starlette.requests import HTTPConnection

from tacit_api.auth.service import required, signed_in
from tacit_store.blobs import Blobs
from tacit_store.store import Store
from tacit_store.tables.base import InProject
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.people import Membership, Project, Role, User

Owned = TypeVar("Owned", bound=InProject | Project)

_RANKS: list[Role] = ["viewer", "editor", "owner"]
_NOUNS = {"Dataset": "table", "WordModel": "model", "WordSet": "word set"}
_TRANSACTIONS = 24
"""How many requests hold one at once. Were they to fill FastAPI's 40 threads in waiting for a
lock, its holder would have none left to finish in."""


@dataclass(frozen=True)
class Caller:
    """A user's view of the store. Every query starts here, and so from their projects."""

    user_id: str
    db: Session
    store: Store

    @property
    def blobs(self) -> Blobs:
        return self.store.blobs

    @property
    def user(self) -> User:
        return self.db.get_one(User, self.user_id)

    def select(self, table: type[Owned], role: Role = "viewer") -> Select[Owned]:
        projects = select(Membership.project_id).where(
            Membership.user_id == self.user_id, Membership.role.in_(_RANKS[_RANKS.index(role) :])
        )
        owner = table.project_id if issubclass(table, InProject) else table.id
        query = select(table).where(owner.in_(projects))
        return query.where(Dataset.kind == "table") if table is Dataset else query

    def find(self, table: type[Owned], id: str, role: Role = "viewer") -> Owned:
        if found := self.db.scalar(self.select(table, role).where(table.id == id)):
            return found
        if self.db.scalar(self.select(table).where(table.id == id)):
            raise HTTPException(403, f"That needs the {role} role in this project.")
        noun = _NOUNS.get(table.__name__, table.__name__.lower())
        raise HTTPException(404, f"There is no such {noun}. It may have been deleted.")


async def _store(request: HTTPConnection) -> Store:
    store: Store = request.app.state.store
    return store


TheStore = Annotated[Store, Depends(_store)]


async def _is_lab(store: TheStore) -> bool:
    return store.settings.broker_url is not None


IsLab = Annotated[bool, Depends(_is_lab)]


@cache
def _turns(_: Store) -> asyncio.Semaphore:
    return asyncio.Semaphore(_TRANSACTIONS)


async def _store_in_turn(store: TheStore) -> AsyncIterator[Store]:
    async with _turns(store):
        yield store


def _caller(
    request: HTTPConnection, store: Annotated[Store, Depends(_store_in_turn, scope="function")]
) -> Iterator[Caller]:
    with store.transaction() as db:
        request.state.user_id = user_id = required(signed_in(db, request))
        yield Caller(user_id, db, store)


calling = contextmanager(_caller)
"""The caller for the length of a block, for a route that manages its own transaction."""


# The function scope commits before the response is sent, so a success is never taken back.
Me = Annotated[Caller, Depends(_caller, scope="function")]


def _caller_id(request: HTTPConnection, store: TheStore) -> str:
    with calling(request, store) as me:
        return me.user_id


MyId = Annotated[str, Depends(_caller_id)]
"""The caller, for a route that must hold no transaction while it works."""


def _admin(me: Me) -> Caller:
    if not me.user.admin:
        raise HTTPException(403, "Only an admin can do that.")
    return me


Admin = Annotated[Caller, Depends(_admin)]
"""A caller who manages the lab. That makes them a member of no project."""
