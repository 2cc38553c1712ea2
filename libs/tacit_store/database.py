"""Connect to SQLite or PostgreSQL, and bring its schema up to date."""

import sqlite3
from functools import partial
from pathlib import Path

from sqlalchemy import Engine, create_engine, event, text

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x7AC17


def connect(url: str, durable: bool = True) -> Engine:
    """Unless `durable`, a power cut may undo SQLite's last commits, and leaves the rest whole."""
    if not url.startswith("sqlite"):
        return create_engine(
            url,
            hide_parameters=True,
            pool_pre_ping=True,
            pool_size=20,
            max_overflow=-1,
            connect_args={"connect_timeout": 5},
        )
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": 30}, max_overflow=-1)
    event.listen(engine, "connect", partial(_configure_sqlite, durable))
    return engine


def _configure_sqlite(durable: bool, connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
    connection.execute("PRAGMA foreign_keys = ON")


def migrate(engine: Engine, revision: str = "head") -> None:
    """Apply the missing migrations, all or none, and one process at a time."""
    from alembic import command, config  # Slow to import, and workers never migrate.

    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # The driver would begin no transaction for a schema change.
            connection.execute(text("BEGIN IMMEDIATE"))
        else:
            connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, revision)
