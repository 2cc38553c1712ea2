"""A file travels as the raw body of a request."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import anyio
from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from tacit_api.dependencies import Caller, calling
from tacit_api.guard import body_limit, too_large
from tacit_api.quotas.service import Room, require_room, room_in
from tacit_store.blobs import size_of
from tacit_store.store import Store
from tacit_store.tables.people import Project

Made = TypeVar("Made")

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FILE_BODY = {"requestBody": {"required": True, "content": _BYTES}}


def check_size(size: int, limit: int, room: Room | None) -> None:
    if size > limit:
        raise too_large(limit)
    if room and size > room.free:
        raise room.refusal(size)


@asynccontextmanager
async def receiving(request: Request, project_id: str | None) -> AsyncIterator[Path]:
    """The body as a draft, for a project that the caller may edit, or else for a new one.

    No transaction is open meanwhile, since sending it may take an hour.
    """
    store: Store = request.app.state.store

    def admit() -> Room | None:
        with calling(request, store) as me:
            return room_in(me, project_id and me.find(Project, project_id, "editor").id)

    room, limit = await run_in_threadpool(admit), body_limit(request.scope["path"])

    check_size(int(request.headers.get("content-length", 0)), limit, room)
    with store.blobs.draft() as draft:
        size = 0
        async with await anyio.open_file(draft, "wb") as file:
            async for chunk in request.stream():
                check_size(size := size + len(chunk), limit, room)
                await file.write(chunk)
        yield draft


async def take_file(request: Request, project_id: str, use: Callable[[Caller, str], Made]) -> Made:
    """Make the body a blob, and call `use` with its key to make the row that names it."""
    store: Store = request.app.state.store

    def keep(draft: Path) -> Made:
        key = store.blobs.put(draft)
        with calling(request, store) as me:
            # The role may have changed meanwhile, and other uploads may have taken the room.
            require_room(me, me.find(Project, project_id, "editor").id, size_of(key))
            return use(me, key)

    async with receiving(request, project_id) as draft:
        return await run_in_threadpool(keep, draft)
