from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints

from tacit_api.schemas import Name, Reply
from tacit_engine.model import Model

Password = Annotated[str, StringConstraints(max_length=1000), Field(repr=False)]
NewPassword = Annotated[Password, StringConstraints(min_length=12)]


class MeOut(Reply):
    id: str
    name: str
    admin: bool
    has_password: bool


class PasswordChange(Model):
    current: Password
    new: NewPassword


class NewToken(Model):
    name: Name
    days: int | None = Field(90, ge=1, le=3650)
    """How long it works. With null, until it is revoked."""


class TokenOut(Reply):
    id: str
    name: str
    created_at: datetime
    expires_at: datetime | None


class IssuedToken(TokenOut):
    token: str
    """It is shown only this once."""
