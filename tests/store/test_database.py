import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import delete, select

from tacit_store import database
from tacit_store.clock import Now
from tacit_store.tables.base import Base
from tacit_store.tables.people import Project


def test_the_migrations_build_the_models_and_can_run_again(store):
    database.migrate(store.engine)
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_the_migrations_files_are_numbered_in_alembics_order():
    newest_first = ScriptDirectory(database.MIGRATIONS).walk_revisions()
    assert [each.revision for each in newest_first] == database.REVISIONS[::-1]


def test_deleting_a_project_takes_its_jobs_and_no_others(store, submit, job):
    own, other = submit(), submit(project_id="b", dataset_id="b")
    with store.transaction() as db:
        db.execute(delete(Project).filter_by(id="a"))
    assert job(own) is None
    assert job(other).state == "queued"


def test_the_databases_clock_counts_seconds_since_1970(store):
    with store.transaction() as db:
        assert db.scalar(select(Now())) == pytest.approx(time.time(), abs=600)
