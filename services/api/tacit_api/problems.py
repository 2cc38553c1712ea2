"""Every error leaves as an RFC 9457 problem document."""

import errno
import logging
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from obstore.exceptions import BaseError as ObjectStoreError
from sqlalchemy import exc
from sqlalchemy.orm.exc import ObjectDeletedError, StaleDataError
from starlette.exceptions import HTTPException as AnyHTTPException
from starlette.requests import ClientDisconnect

from tacit_api.schemas import Reply
from tacit_engine.errors import InputError
from tacit_engine.tables.params import ReadOptions

logger = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
STALE = "Someone else changed this study in the meantime. Reload it, and make your change again."
_RETRY = {"Retry-After": "2"}


class Choice(Reply):
    label: str
    options: ReadOptions


class Problem(Reply):
    title: str
    status: int
    detail: str
    """The cause and the remedy, in words for the user."""
    choices: list[Choice] | None = None
    """The readings of an ambiguous file."""
    columns: list[str] | None = None
    """A table's columns, when the user has to say which of them hold a corpus."""


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(body.model_dump(), status, headers, MEDIA_TYPE)


def conflict(detail: str) -> HTTPException:
    return HTTPException(HTTPStatus.CONFLICT, detail)


def _in_words(fault: dict[str, Any]) -> str:
    if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
        return str(cause)
    name = ".".join(map(str, fault["loc"][1:] or fault["loc"]))
    if fault["type"] == "extra_forbidden":
        return f"There is no option “{name}” here. Check its spelling, or leave it out."
    return f"{name}: {fault['msg']}."


async def _as_problem(_: Request, error: Exception) -> JSONResponse:
    match error:
        case AnyHTTPException():
            return problem(error.status_code, error.detail, dict(error.headers or {}))
        case RequestValidationError():
            return problem(422, " ".join(map(_in_words, error.errors()[:3])))
        case StaleDataError():
            return problem(409, STALE)
        case ClientDisconnect():
            return problem(400, "The request's body was cut off.")
    return problem(422, str(error))


def answer_with_problems(app: FastAPI) -> None:
    refusals = (AnyHTTPException, InputError, RequestValidationError)
    for kind in (*refusals, StaleDataError, ClientDisconnect):
        app.add_exception_handler(kind, _as_problem)


def unexpected(error: Exception) -> JSONResponse:
    """Log an error that is no refusal, and say what the user can do about it."""
    if known := _known_cause(error):
        logger.warning("%s: %s", type(error).__name__, error)
        return known
    logger.error("A request failed", exc_info=error)
    return problem(500, "An internal error stopped this request. The server's log has its cause.")


def _known_cause(error: Exception) -> JSONResponse | None:
    match error:
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return _disk_full()
        case exc.OperationalError() if _database_is_full(error):
            return _disk_full()
        case (
            exc.OperationalError()
            | exc.TimeoutError()
            | exc.DBAPIError(connection_invalidated=True)
        ):
            return problem(503, "The database is away or busy. Try again in a moment.", _RETRY)
        case ObjectStoreError():
            return problem(503, "The file store cannot be reached. Try again in a moment.", _RETRY)
        case exc.IntegrityError() | exc.NoResultFound() | ObjectDeletedError():
            return problem(409, "Someone changed or deleted this just now. Reload, and try again.")
    return None


def _database_is_full(error: exc.OperationalError) -> bool:
    on_sqlite = getattr(error.orig, "sqlite_errorname", None) == "SQLITE_FULL"
    return on_sqlite or getattr(error.orig, "sqlstate", None) == "53100"


def _disk_full() -> JSONResponse:
    return problem(
        507,
        "The server's disk is full, so this was not saved. Free some space, and try again.",
    )
