"""Refuse what another web site could make a browser send, and bodies that are too large."""

import re
from collections.abc import Collection

from fastapi import HTTPException
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tacit_api.dependencies import calling
from tacit_api.problems import problem
from tacit_engine.tables.params import MAX_FILE_BYTES

MAX_JSON_BYTES = 64 * 2**20
MAX_ARCHIVE_BYTES = 256 * 2**30

_ANONYMOUS_BYTES = 2**16
"""Ample for the routes that need no caller."""
_UPLOAD_PATH = re.compile(r"/api/v1/projects/\w+/(tables|uploads)")
_PROBES = ("/healthz", "/readyz")
"""An orchestrator asks for these by IP address, and they tell nothing."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Without this a browser may keep the page of an older version.
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        is_request = scope["type"] != "lifespan"
        refusal = await self._refusal(HTTPConnection(scope)) if is_request else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    async def _refusal(self, request: HTTPConnection) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # A hostile site can point its own name at this address, but it cannot change the header.
        if _name_in(host) not in self._hosts and request.scope["path"] not in _PROBES:
            return problem(
                400, "This server does not answer to that host name. TACIT_PUBLIC_URL sets its own."
            )
        if origin is not None and origin.partition("://")[2] != host:
            return problem(403, "Requests from other web sites are refused.")
        limit = body_limit(request.scope["path"])
        if limit == MAX_JSON_BYTES and "transfer-encoding" in request.headers:
            return problem(411, "Send the request with a Content-Length header.")
        if (size := int(request.headers.get("content-length", 0))) > limit:
            return problem(413, too_large(limit).detail)
        if size > _ANONYMOUS_BYTES:
            return await run_in_threadpool(_refusal_of_strangers, request)
        return None


def _refusal_of_strangers(request: HTTPConnection) -> Response | None:
    """FastAPI would read and parse the whole body before it asked who is calling."""
    try:
        with calling(request, request.app.state.store):
            return None
    except HTTPException as error:
        return problem(error.status_code, error.detail, dict(error.headers or {}))


def _name_in(host: str) -> str:
    return re.sub(r":\d+$", "", host.lower()).strip("[]")


def body_limit(path: str) -> int:
    if path == "/api/v1/archives":
        return MAX_ARCHIVE_BYTES
    return MAX_FILE_BYTES if _UPLOAD_PATH.fullmatch(path) else MAX_JSON_BYTES


def too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"That is over the limit of {limit / 2**20:,.0f} MiB. Send less.")
