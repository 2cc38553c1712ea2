import re
from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints, field_validator

from tacit_api.schemas import Name, Reply
from tacit_engine.errors import InputError
from tacit_engine.model import Model

AnyName = Annotated[Name, StringConstraints(to_lower=True)]
"""A user's name as someone typed it, which may be nobody's."""

# ASCII only, so that no name can pass for another.
_NAME = "[A-Za-z0-9][A-Za-z0-9._@+-]{0,99}"


class NewUser(Model):
    name: str = Field(json_schema_extra={"pattern": f"^{_NAME}$"})
    """An e-mail address will do. Case is ignored."""
    admin: bool = False

    @field_validator("name")
    @classmethod
    def _is_plain(cls, name: str) -> str:
        if not re.fullmatch(_NAME, name):
            raise InputError(
                "A name has up to 100 of the characters a–z, 0–9 and . _ @ + -, "
                "and starts with a letter or digit."
            )
        return name.lower()


class UserChange(Model):
    """What is left out stays as it is."""

    admin: bool = False
    disabled: bool = False
    """Disabling a user ends their sessions and tokens."""
    quota_bytes: int | None = Field(None, ge=0, le=2**53)
    """With null, the server's default."""


class UserOut(Reply):
    id: str
    name: str
    created_at: datetime
    admin: bool
    invited: bool
    disabled: bool
    quota_bytes: int | None


class ListedUser(UserOut):
    used_bytes: int
    """What counts against their quota."""


class InvitationOut(Reply):
    user: UserOut
    link: str
    """For the admin to pass on. It is shown only this once, and works once."""
    days: int
    """How long the link works."""
