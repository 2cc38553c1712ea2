from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse

from tacit_api.auth.service import SESSION_SECONDS, cookie_name, open_session
from tacit_api.dependencies import TheStore

router = APIRouter(include_in_schema=False)


@router.get("/sign-in")
def sign_in(token: str, request: Request, store: TheStore) -> RedirectResponse:
    """The printed link. It trades its token for a cookie, and leaves the address bar clean."""
    with store.transaction() as db:
        secret = open_session(db, token)
    response = RedirectResponse("/", 303)
    response.set_cookie(
        cookie_name(request),
        secret,
        max_age=SESSION_SECONDS,
        httponly=True,
        samesite="strict",
        secure=request.url.scheme == "https",
    )
    return response
