"""What a browser keeps for the server, out of the reach of scripts."""

from typing import Literal, TypeAlias

from starlette.requests import HTTPConnection
from starlette.responses import Response

from tacit_api.auth.address import public_address

Purpose: TypeAlias = Literal["session", "browser", "attempt"]


def read(request: HTTPConnection, purpose: Purpose) -> str:
    return request.cookies.get(_name(request, purpose), "")


def write(
    request: HTTPConnection, response: Response, purpose: Purpose, value: str, seconds: int
) -> None:
    response.set_cookie(
        _name(request, purpose),
        value,
        max_age=seconds,
        httponly=True,
        # An attempt to sign in is finished on the way back from the provider's site.
        samesite="lax" if purpose == "attempt" else "strict",
        secure=_is_secure(request),
    )


def erase(request: HTTPConnection, response: Response, purpose: Purpose) -> None:
    write(request, response, purpose, "", seconds=0)


def _is_secure(request: HTTPConnection) -> bool:
    return public_address(request).startswith(("https:", "wss:"))


def _name(request: HTTPConnection, purpose: Purpose) -> str:
    # With this prefix, no other host of the same domain can set the cookie.
    prefix = "__Host-" if _is_secure(request) else ""
    # Browsers share cookies between ports, and two servers on one machine need one each.
    return f"{prefix}tacit_{purpose}_{request.url.port or ''}"
