"""How a browser signs in and out. Nothing here needs a caller."""

import logging
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from tacit_api.accounts.schemas import MeOut
from tacit_api.auth import cookies, credentials, passwords
from tacit_api.auth.oidc import AnyProvider, Attempt
from tacit_api.auth.service import signed_in
from tacit_api.dependencies import IsLab, TheStore
from tacit_api.sessions import service
from tacit_api.sessions.schemas import (
    Acceptance,
    AttemptOut,
    Invitation,
    Invitee,
    NewAttempt,
    SessionOut,
    SignIn,
)
from tacit_store.tables.people import User

logger = logging.getLogger(__name__)

router = APIRouter(tags=["sessions"])

_PUBLIC: dict[str, Any] = {"security": []}
_ATTEMPT_SECONDS = 900


@router.get("/session", openapi_extra=_PUBLIC)
def get_session(request: Request, store: TheStore, lab: IsLab, provider: AnyProvider) -> SessionOut:
    """Who is signed in, if anyone, and the ways to sign in."""
    with store.transaction() as db:
        user_id = signed_in(db, request)
        me = MeOut.model_validate(db.get(User, user_id)) if user_id else None
    return SessionOut(me=me, lab=lab, provider=provider.label if provider else None)


@router.post("/session", openapi_extra=_PUBLIC)
async def sign_in(body: SignIn, request: Request, response: Response, store: TheStore) -> MeOut:
    """Set the session cookie. After too many wrong passwords the answer is 429."""
    user = await passwords.in_turn(lambda: service.sign_in(store, body, request, response))
    return MeOut.model_validate(user)


@router.delete("/session", status_code=204, openapi_extra=_PUBLIC)
def sign_out(request: Request, response: Response, store: TheStore) -> None:
    with store.transaction() as db:
        credentials.spend(db, "session", cookies.read(request, "session"))
    cookies.erase(request, response, "session")


@router.post("/session/attempts", openapi_extra=_PUBLIC)
async def go_to_provider(
    body: NewAttempt, request: Request, response: Response, provider: AnyProvider
) -> AttemptOut:
    """Begin to sign in, or to accept an invitation, at the OpenID Connect provider."""
    if provider is None:
        raise HTTPException(404, "This server has no sign-in provider.")
    attempt = Attempt(invitation=body.invitation)
    try:
        url = await provider.address(request, attempt)
    except Exception as error:
        logger.warning("The provider's configuration could not be read: %r", error)
        raise HTTPException(502, "The sign-in provider cannot be reached. Try later.") from None
    cookies.write(request, response, "attempt", attempt.model_dump_json(), _ATTEMPT_SECONDS)
    return AttemptOut(url=url)


@router.post("/invitations/lookup", openapi_extra=_PUBLIC)
def look_up_invitation(body: Invitation, store: TheStore) -> Invitee:
    """Whom a link is for. This is a POST so that the secret stays out of logs."""
    with store.transaction() as db:
        return Invitee.model_validate(service.invitee(db, body.invitation))


@router.post("/invitations/accept", openapi_extra=_PUBLIC)
async def accept_invitation(
    body: Acceptance, request: Request, response: Response, store: TheStore
) -> MeOut:
    """Choose a password and sign in. A link works once."""
    user = await passwords.in_turn(lambda: service.accept(store, body, request, response))
    return MeOut.model_validate(user)
