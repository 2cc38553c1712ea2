"""What `tacit user` does. Whoever can reach the database needs no account."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fastapi import HTTPException
from pydantic import ValidationError
from sqlalchemy.orm import Session

from tacit_api.accounts.schemas import NewPassword, NewToken
from tacit_api.auth import credentials, passwords
from tacit_api.problems import conflict
from tacit_api.users import service
from tacit_api.users.schemas import AnyName, NewUser, UserOut
from tacit_engine.errors import InputError
from tacit_engine.model import Model
from tacit_store.store import Store


class _Account(Model):
    name: AnyName


class _Choice(Model):
    password: NewPassword


@dataclass(frozen=True)
class Console:
    """Each method raises an `InputError` that says what was wrong."""

    store: Store

    def users(self) -> list[UserOut]:
        with self._transaction() as db:
            return service.everyone(db)

    def add(self, name: str, password: str, admin: bool) -> UserOut:
        """The first user is always an admin."""
        with self._transaction() as db:
            password_hash = passwords.hashed(_Choice(password=password).password)
            user = service.create(db, NewUser(name=name, admin=admin or not service.has_admin(db)))
            service.admit(db, user, password_hash)
            return UserOut.model_validate(user)

    def reset(self, name: str, password: str) -> None:
        with self._transaction() as db:
            password_hash = passwords.hashed(_Choice(password=password).password)
            service.reset(db, user := service.named(db, _Account(name=name).name))
            service.admit(db, user, password_hash)

    def token(self, name: str, label: str, days: int) -> str:
        with self._transaction() as db:
            user, new = service.named(db, _Account(name=name).name), NewToken(name=label, days=days)
            if user.disabled or user.invited:
                raise conflict(f"“{user.name}” is disabled or has not joined, so gets no token.")
            return credentials.issue(db, user.id, "token", new.days, new.name)

    @contextmanager
    def _transaction(self) -> Iterator[Session]:
        """It begins with its first statement, so hashing before that holds nothing."""
        try:
            with self.store.transaction() as db:
                yield db
        except HTTPException as error:
            raise InputError(error.detail) from None
        except ValidationError as error:
            fault = error.errors()[0]
            cause = fault.get("ctx", {}).get("error") or f"{fault['loc'][0]}: {fault['msg']}."
            raise InputError(str(cause)) from None
