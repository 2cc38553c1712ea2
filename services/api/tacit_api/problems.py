"""Every error leaves as an RFC 9457 problem document."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.orm.exc import StaleDataError
from starlette.exceptions import HTTPException as AnyHTTPException

from tacit_api.schemas import Reply
from tacit_engine.errors import InputError
from tacit_engine.tables.params import ReadOptions

MEDIA_TYPE = "application/problem+json"
STALE = "Someone else changed this study in the meantime. Reload it, and make your change again."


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
    return f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))}: {fault['msg']}."


async def _as_problem(_: Request, error: Exception) -> JSONResponse:
    match error:
        case AnyHTTPException():
            return problem(error.status_code, error.detail, dict(error.headers or {}))
        case InputError():
            return problem(422, str(error))
        case RequestValidationError():
            return problem(422, " ".join(map(_in_words, error.errors()[:3])))
        case StaleDataError():
            return problem(409, STALE)
    return problem(500, "An internal error stopped this request. The server's log has its cause.")


def answer_with_problems(app: FastAPI) -> None:
    for kind in (AnyHTTPException, InputError, RequestValidationError, StaleDataError, Exception):
        app.add_exception_handler(kind, _as_problem)
