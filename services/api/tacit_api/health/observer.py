"""Give each request an id, a line in the log and a place in the metrics."""

import logging
import re
import secrets
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tacit_api.health.traffic import Traffic
from tacit_api.problems import unexpected
from tacit_store import logs

logger = logging.getLogger("tacit_api.requests")

_REQUEST_ID = re.compile(r"[\w-]{8,64}", re.ASCII)
_PROBES = ("check_health", "check_readiness", "get_metrics")
_STARTS = ("http.response.start", "websocket.http.response.start", "websocket.accept")


class Observer:
    def __init__(self, app: ASGIApp, traffic: Traffic) -> None:
        self._app = app
        self._traffic = traffic

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        given = Headers(scope=scope).get("x-request-id", "")
        request_id = given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8)
        began, answered = time.perf_counter(), False

        async def send_observed(message: Message) -> None:
            nonlocal answered
            if message["type"] in _STARTS:
                answered = True
                MutableHeaders(scope=message)["X-Request-ID"] = request_id
                self._record(scope, message.get("status", 101), time.perf_counter() - began)
            await send(message)

        with logs.about(request_id=request_id):
            try:
                await self._app(scope, receive, send_observed)
            except Exception as error:
                answer = unexpected(error)
                if not answered:
                    await answer(scope, receive, send_observed)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # Never the address itself, which may hold a secret, and would make endless series.
        route = getattr(scope.get("route"), "name", None) or "other"
        if route in _PROBES and status == 200:
            return
        self._traffic.count(route, status, seconds)
        ids = {
            name: id for name, id in scope.get("path_params", {}).items() if name.endswith("_id")
        }
        user_id = scope.get("state", {}).get("user_id")
        with logs.about(route=route, status=status, seconds=round(seconds, 4), by=user_id, **ids):
            logger.info("%s %s %d", scope.get("method", "WebSocket"), route, status)
