"""Connect to SQLite or PostgreSQL, and bring its schema up to date."""

import sqlite3
from functools import partial
from pathlib import Path

from sqlalchemy import Engine, create_engine, event, text
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.orm import Session

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x7AC17
_FINAL = text(
    "SELECT set_config('synchronous_commit', 'on', true),"
    " set_config('idle_in_transaction_session_timeout', :milliseconds, true)"
)


class NewerDatabaseError(Exception):
    """It has had a migration that this version does not know."""


def connect(url: str, durable: bool = True) -> Engine:
    """Unless `durable`, a crash may undo the last commits, and leaves the rest whole."""
    # An error would quote its parameters, which are digests and users' data.
    create = partial(create_engine, url, hide_parameters=True, max_overflow=-1)
    if url.startswith("sqlite"):
        engine = create(connect_args={"timeout": 30})
        event.listen(engine, "connect", partial(_configure_sqlite, durable))
        return engine
    # Without these, a host that has vanished is waited for during many minutes.
    options = {"connect_timeout": "5", "tcp_user_timeout": "20000", "keepalives_idle": "10"}
    if not durable:
        options["options"] = "-c synchronous_commit=off"
    return create(connect_args=options, pool_pre_ping=True, pool_size=20, pool_use_lifo=True)


def is_transient(error: Exception) -> bool:
    """Whether the database is away or busy, so that the same work may well succeed later."""
    lost = isinstance(error, DBAPIError) and error.connection_invalidated
    return lost or isinstance(error, OperationalError)


def make_final(db: Session, idle_seconds: float) -> None:
    """On PostgreSQL, have this transaction survive a crash, and give up its locks if it stalls."""
    if db.get_bind().dialect.name == "postgresql":
        db.execute(_FINAL, {"milliseconds": str(round(idle_seconds * 1000))})


def _configure_sqlite(durable: bool, connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    connection.execute("PRAGMA foreign_keys = ON")


def migrate(engine: Engine, revision: str = "head") -> None:
    """Apply the missing migrations, all or none, and one process at a time."""
    from alembic import (  # Slow to import, and a pool's children never migrate.
        command,
        config,
        util,
    )

    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # The driver would begin no transaction for a schema change.
            connection.execute(text("BEGIN IMMEDIATE"))
        else:
            connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        try:
            command.upgrade(settings, revision)
        except util.CommandError as error:
            raise NewerDatabaseError(error) from error
