"""How a deployment is set up. Each field is also a `TACIT_` environment variable."""

import os
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    # Compose passes an unset variable on as an empty one. A URL may hold a password.
    model_config = SettingsConfigDict(
        env_prefix="TACIT_", frozen=True, env_ignore_empty=True, hide_input_in_errors=True
    )

    database_url: str = Field(pattern=r"^(postgresql(\+psycopg)?|sqlite)://", repr=False)
    blob_url: str = Field(pattern=r"^(file:///|s3://)")
    """A directory, or a bucket."""
    broker_url: str | None = Field(None, pattern=r"^(rediss?|redis\+socket)://", repr=False)
    """Celery's Redis. Embedded mode has none."""
    blob_cache: Path = Path("~/.cache/tacit/blobs")
    """Where copies of a bucket's blobs are memory-mapped from."""

    public_url: str | None = Field(None, pattern=r"^https?://[^/?#@\s]+/?$")
    """What people type to reach a lab."""
    trusted_proxies: str = ""
    """The addresses and networks, between commas, whose `X-Forwarded-` headers are believed."""
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = Field(None, repr=False)
    oidc_label: str = "single sign-on"
    oidc_domains: str = ""
    """Whose verified e-mail addresses need no invitation, between commas."""
    quota_bytes: int | None = Field(None, ge=0)
    """What a user without a quota of their own may store."""

    cores: int = Field(default_factory=usable_cores, ge=1)
    """How many a worker uses. It runs a sweep's trainings on one each."""
    device: str = Field("auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$")
    """Where torch runs. `auto` is the first GPU, if there is one."""
    triton: bool = False
    """Also run word2vec and the layout on that GPU, as Triton kernels."""

    lease_seconds: float = Field(30, gt=0)
    """How long a silent worker keeps its job."""
    max_attempts: int = Field(3, ge=1)
    result_days: float = Field(14, gt=0)
    """How long finished jobs and their results are kept."""
    blob_grace_seconds: float = Field(3600, ge=0)
    """How long a blob that no row names is kept, since the row may be about to be written."""

    @field_validator("database_url", "broker_url")
    @classmethod
    def _parses(cls, url: str | None) -> str | None:
        """The libraries' own errors would quote a part of the password."""
        try:
            _ = urlsplit(url or "").port
        except ValueError:
            raise ValueError("this is no URL. Percent-encode signs in its password") from None
        return url

    @classmethod
    def embedded(cls, home: Path) -> Self:
        database = URL.create("sqlite", database=str(home / "tacit.db"))
        return cls(
            database_url=database.render_as_string(),
            blob_url=(home / "blobs").as_uri(),
            broker_url=None,
            public_url=None,
        )

    @property
    def allowed_hosts(self) -> tuple[str, ...]:
        public = urlsplit(self.public_url or "").hostname
        return ("127.0.0.1", "localhost", *filter(None, [public]))

    @property
    def heartbeat_seconds(self) -> float:
        """How often leases are extended, workers report in, and lost jobs are looked for."""
        return self.lease_seconds / 4
