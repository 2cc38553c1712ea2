"""Connect to SQLite or PostgreSQL, and bring its schema up to date."""

import sqlite3
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.orm import Session

MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
"""Oldest first. A migration's file begins with its number."""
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


def revision_of(connection: Connection) -> str | None:
    """The last migration that a database has had."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def migrate(engine: Engine, revision: str = REVISIONS[-1]) -> None:
    """Apply the missing migrations, all or none, and one process at a time."""
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # The driver would begin no transaction for a schema change.
            connection.execute(text("BEGIN IMMEDIATE"))
        else:
            connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
        if (current := revision_of(connection)) not in (None, *REVISIONS):
            raise NewerDatabaseError(current)
        if current != revision:
            _upgrade(connection, revision)


def _upgrade(connection: Connection, revision: str) -> None:
    from alembic import command, config  # Slow to import, and most starts have nothing to migrate.

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, revision)
