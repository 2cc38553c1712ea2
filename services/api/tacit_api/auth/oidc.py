"""A lab's OpenID Connect provider: the authorization code flow, with state, nonce and PKCE."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from pydantic import BaseModel, Field

from tacit_api.auth.address import public_address
from tacit_store.settings import Settings

CALLBACK = "/oidc/callback"
_DISCOVERY = "/.well-known/openid-configuration"


class Attempt(BaseModel):
    """What a browser keeps while it is at the provider, which ties the answer to that browser."""

    state: str = Field(default_factory=secrets.token_urlsafe)
    nonce: str = Field(default_factory=secrets.token_urlsafe)
    code_verifier: str = Field(default_factory=secrets.token_urlsafe)
    invitation: str | None = None


class Claims(BaseModel):
    """What the provider vouches for."""

    iss: str
    sub: Annotated[str, Field(max_length=255, pattern=r"^[^\x00]+$")]
    email: str = ""
    email_verified: bool = False


class Provider:
    def __init__(self, settings: Settings) -> None:
        if not (settings.oidc_issuer and settings.oidc_client_id):
            raise ValueError("Set both TACIT_OIDC_ISSUER and TACIT_OIDC_CLIENT_ID, or neither.")
        # Slow to import, and most servers have no provider.
        from authlib.integrations.starlette_client import OAuth

        self.label = settings.oidc_label
        self._domains = settings.oidc_domains.lower().replace(",", " ").split()
        self._client = OAuth().register(
            "provider",
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret,
            server_metadata_url=settings.oidc_issuer.rstrip("/") + _DISCOVERY,
            client_kwargs={"scope": "openid email", "code_challenge_method": "S256"},
        )

    async def address(self, request: Request, attempt: Attempt) -> str:
        """Where the browser goes to sign in."""
        checks = attempt.model_dump(exclude={"invitation"})
        back = public_address(request) + CALLBACK
        return str((await self._client.create_authorization_url(back, **checks))["url"])

    async def claims(self, request: Request, attempt: Attempt) -> Claims:
        """Trade the code that the browser came back with for a checked ID token."""
        answer = request.query_params
        if answer.get("state") != attempt.state:
            raise ValueError("the answer is not to this browser's attempt")
        if "code" not in answer:
            raise ValueError(f"the provider answered {answer.get('error')!r}")
        token = await self._client.fetch_access_token(
            public_address(request) + CALLBACK,
            code=answer["code"],
            code_verifier=attempt.code_verifier,
        )
        return Claims.model_validate(await self._client.parse_id_token(token, attempt.nonce))

    def welcomes(self, claims: Claims) -> bool:
        """Whether they may join without an invitation."""
        _, at, domain = claims.email.lower().rpartition("@")
        return claims.email_verified and bool(at) and domain in self._domains


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    """Set the provider up at the start, so that a mistake in its settings stops the server."""
    settings: Settings = app.state.store.settings
    wanted = settings.oidc_issuer or settings.oidc_client_id
    app.state.provider = Provider(settings) if wanted else None
    yield


async def _provider(request: Request) -> Provider | None:
    provider: Provider | None = request.app.state.provider
    return provider


AnyProvider = Annotated[Provider | None, Depends(_provider)]
