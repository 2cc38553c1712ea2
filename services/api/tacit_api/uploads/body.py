"""A file travels as the raw body of a request."""

import anyio
from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from tacit_api.guard import too_large
from tacit_engine.tables.params import MAX_FILE_BYTES
from tacit_store.blobs import Blobs

_BYTES = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FILE_BODY = {"requestBody": {"required": True, "content": _BYTES}}


async def store_body(request: Request, blobs: Blobs) -> str:
    """Stream the body into a blob, and return its key."""
    with blobs.draft() as draft:
        size = 0
        async with await anyio.open_file(draft, "wb") as file:
            async for chunk in request.stream():
                if (size := size + len(chunk)) > MAX_FILE_BYTES:
                    raise too_large(MAX_FILE_BYTES)
                await file.write(chunk)
        return await run_in_threadpool(blobs.put, draft)
