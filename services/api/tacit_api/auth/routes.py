"""The addresses at which a browser arrives from elsewhere. Each leaves the address bar clean."""

import logging

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from tacit_api.auth import cookies, credentials, oidc
from tacit_api.auth.service import required
from tacit_api.dependencies import IsLab, TheStore
from tacit_api.sessions import identities
from tacit_api.sessions.service import hand_out

logger = logging.getLogger(__name__)

router = APIRouter(include_in_schema=False, lifespan=oidc.lifespan)


@router.get("/sign-in")
def follow_link(token: str, request: Request, store: TheStore, lab: IsLab) -> RedirectResponse:
    """Embedded mode's printed link, which trades its token for a cookie."""
    response = RedirectResponse("/", 303)
    # In a lab, such a link would let one user slip another into the wrong account.
    if not lab:
        with store.transaction() as db:
            user_id = required(credentials.holder(db, "token", token))
            hand_out(db, user_id, "session", request, response)
    return response


@router.get(oidc.CALLBACK)
async def return_from_provider(
    request: Request, store: TheStore, provider: oidc.AnyProvider
) -> RedirectResponse:
    """The web app takes over at `/signed-in`, and has the words for each refusal."""
    if provider is None:
        raise HTTPException(404, "This server has no sign-in provider.")
    response = RedirectResponse("/signed-in", 303)
    cookies.erase(request, response, "attempt")
    try:
        attempt = oidc.Attempt.model_validate_json(cookies.read(request, "attempt"))
        claims = await provider.claims(request, attempt)
    except Exception as error:
        logger.warning("Signing in at the provider failed: %r", error)
        return RedirectResponse("/signed-in?refusal=provider", 303)

    def sign_in() -> None:
        with store.transaction() as db:
            user = identities.user_for(db, claims, attempt.invitation, provider.welcomes(claims))
            hand_out(db, user.id, "session", request, response)

    try:
        await run_in_threadpool(sign_in)
    except identities.RefusalError as refusal:
        response.headers["Location"] += f"?refusal={refusal}"
    return response
