"""Send messages over a WebSocket for as long as its user may have them."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from fastapi import HTTPException, WebSocket, WebSocketDisconnect, status
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel
from sqlalchemy.exc import SQLAlchemyError

from tacit_api.dependencies import calling
from tacit_store.tables.people import Project

CHECK_SECONDS = 5
"""How often access is checked again, and how long a WebSocket stays silent at most."""


def require_member(socket: WebSocket, project_id: str) -> None:
    """The sign-in may have expired or been revoked since the handshake, as may the membership."""
    with calling(socket, socket.app.state.store) as me:
        me.find(Project, project_id)


async def serve(socket: WebSocket, project_id: str, messages: AsyncGenerator[BaseModel]) -> None:
    """Close normally after the last message, with 1008 if access ends, or 1013 in an outage."""

    async def send() -> None:
        async with aclosing(messages):
            async for message in messages:
                await socket.send_text(message.model_dump_json())

    async def keep_checking() -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            await run_in_threadpool(require_member, socket, project_id)

    async def listen() -> None:
        # Only a receiver learns that the other side has gone.
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        raise WebSocketDisconnect

    try:
        await socket.accept()
    except OSError:  # The browser left during the handshake.
        return
    tasks = [asyncio.create_task(work()) for work in (send, keep_checking, listen)]
    with suppress(WebSocketDisconnect):
        try:
            await next(asyncio.as_completed(tasks))
        except HTTPException:
            code = status.WS_1008_POLICY_VIOLATION
        except SQLAlchemyError:
            code = status.WS_1013_TRY_AGAIN_LATER
        else:
            code = status.WS_1000_NORMAL_CLOSURE
        finally:
            for task in tasks:
                task.cancel()
        await socket.close(code)
