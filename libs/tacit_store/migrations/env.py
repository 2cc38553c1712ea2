"""Alembic's entry point. `tacit_store.database.migrate` supplies the connection."""

from alembic import context

from tacit_store.tables.base import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
)
context.run_migrations()
