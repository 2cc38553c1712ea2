"""The caller's own account."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Select, select

from tacit_api.accounts.schemas import IssuedToken, MeOut, NewToken, PasswordChange, TokenOut
from tacit_api.auth import credentials, passwords
from tacit_api.dependencies import Caller, Me, MyId, TheStore
from tacit_api.schemas import Id
from tacit_api.sessions import service as sessions
from tacit_store.tables.people import Credential

router = APIRouter(tags=["accounts"])


@router.get("/me")
def get_me(me: Me) -> MeOut:
    return MeOut.model_validate(me.user)


@router.put("/me/password", status_code=204)
async def change_password(
    body: PasswordChange, user_id: MyId, request: Request, response: Response, store: TheStore
) -> None:
    """End every other session. API tokens go on working."""
    await passwords.in_turn(
        lambda: sessions.change_password(store, user_id, body, request, response)
    )


@router.get("/me/tokens")
def list_tokens(me: Me) -> list[TokenOut]:
    """Newest first."""
    tokens = me.db.scalars(_tokens(me).order_by(Credential.created_at.desc()))
    return [TokenOut.model_validate(token) for token in tokens]


@router.post("/me/tokens", status_code=201)
def create_token(body: NewToken, me: Me) -> IssuedToken:
    """A token can do whatever its user can."""
    secret = credentials.issue(me.db, me.user_id, "token", body.days, body.name)
    token = me.db.scalar(_tokens(me).filter_by(digest=credentials.digest(secret)))
    return IssuedToken(**dict(TokenOut.model_validate(token)), token=secret)


@router.delete("/me/tokens/{token_id}", status_code=204)
def revoke_token(token_id: Id, me: Me) -> None:
    if not (token := me.db.scalar(_tokens(me).filter_by(id=token_id))):
        raise HTTPException(404, "There is no such token. It may have been revoked.")
    me.db.delete(token)


def _tokens(me: Caller) -> Select[Credential]:
    mine = select(Credential).filter_by(user_id=me.user_id, kind="token")
    return mine.where(credentials.UNEXPIRED)
