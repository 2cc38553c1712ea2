import time
from collections.abc import AsyncGenerator
from contextlib import aclosing

from fastapi import APIRouter, WebSocket
from fastapi.concurrency import run_in_threadpool

from tacit_api.live.poller import Poller
from tacit_api.live.sockets import CHECK_SECONDS, require_member, serve
from tacit_api.live.topics import Topics, changed
from tacit_api.schemas import Id, Reply

router = APIRouter(tags=["projects"])


class Changes(Reply):
    changed: list[str]
    """Topics to read again. The first message has them all, and a heartbeat none."""


@router.websocket("/projects/{project_id}/events")
async def watch_project(project_id: Id, socket: WebSocket) -> None:
    await run_in_threadpool(require_member, socket, project_id)
    await serve(socket, project_id, _changes(socket, project_id))


async def _changes(socket: WebSocket, project_id: str) -> AsyncGenerator[Changes]:
    poller: Poller[Topics] = socket.app.state.projects
    known: Topics = {}
    sent_at = time.monotonic()
    async with aclosing(poller.states(project_id)) as states:
        async for state in states:
            topics, known = changed(known, state), state
            if "project" in topics:
                await run_in_threadpool(require_member, socket, project_id)
            if topics or time.monotonic() - sent_at > CHECK_SECONDS:
                yield Changes(changed=topics)
                sent_at = time.monotonic()
    await run_in_threadpool(require_member, socket, project_id)
