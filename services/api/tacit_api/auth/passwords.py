"""Argon2id, which takes 64 MiB and is slow by design, so it runs outside any transaction."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from pwdlib import PasswordHash

T = TypeVar("T")

_ARGON2 = PasswordHash.recommended()
_HASHERS = ThreadPoolExecutor(2, thread_name_prefix="passwords")


async def in_turn(work: Callable[[], T]) -> T:
    """Run work that hashes. A flood of it waits here, and holds no thread or connection."""
    return await asyncio.wrap_future(_HASHERS.submit(work))


def hashed(password: str) -> str:
    return _ARGON2.hash(_normalised(password))


def matches(password: str, stored: str | None) -> bool:
    if stored is None:
        # Take as long as ever, so that the time does not tell who has an account.
        hashed(password)
        return False
    return _ARGON2.verify(_normalised(password), stored)


def _normalised(password: str) -> str:
    """Keyboards differ in whether “é” is one code point or two."""
    return unicodedata.normalize("NFKC", password)
