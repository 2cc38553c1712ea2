from typing import Annotated

from pydantic import StringConstraints

from tacit_api.accounts.schemas import MeOut, NewPassword, Password
from tacit_api.schemas import Reply
from tacit_api.users.schemas import AnyName
from tacit_engine.model import Model

Secret = Annotated[str, StringConstraints(max_length=100)]


class SessionOut(Reply):
    me: MeOut | None
    lab: bool
    """Whether this server has accounts. Embedded mode has only its owner."""
    provider: str | None
    """What its OpenID Connect provider is called, if it has one."""


class SignIn(Model):
    name: AnyName
    password: Password


class Invitation(Model):
    invitation: Secret
    """What follows the `#` in the link."""


class Acceptance(Invitation):
    password: NewPassword


class Invitee(Reply):
    name: str
    invited: bool
    """Whether they are new. If not, an admin has reset their account."""


class NewAttempt(Model):
    invitation: Secret | None = None


class AttemptOut(Reply):
    url: str
    """Where the browser goes next."""
