import stat

import pandas as pd

import tacit
from tacit_store.tables.base import Base
from tests.commands import run_tacit
from tests.deployments import Lab
from tests.experiment.samples import QUICK
from tests.processes import eventually


def rows(deployment):
    changing = ("workers", "request_counts")
    with deployment.store.engine.connect() as db:
        return {
            table.name: db.execute(table.select().order_by(*table.primary_key)).all()
            for table in Base.metadata.sorted_tables
            if table.name not in changing
        }


def test_a_running_lab_is_restored_whole_and_goes_on_with_its_jobs(postgres, archive, tmp_path):
    backup = tmp_path / "lab.tacit"
    with Lab(tmp_path / "first", postgres) as first:
        first.add_api()
        with first.connect() as lab:
            project = lab.import_project(archive)
            table = project.tables()[0].frame()
            # It has no worker, so this is still queued in the backup.
            project.experiments()[0].train(name="Queued", wait=False, **QUICK)
        run_tacit("backup", backup, **first.environment())
        saved = rows(first)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    with Lab(tmp_path / "second", postgres) as second:
        refusal = run_tacit("restore", backup, expect=1, **second.environment())
        assert "Restore into an empty database" in refusal.stderr
        with second.store.engine.begin() as db:
            for name in ("projects", "users"):
                db.execute(Base.metadata.tables[name].delete())
        with backup.open("rb") as content:
            run_tacit("restore", "-", stdin=content, **second.environment())
        assert rows(second) == saved

        second.add_api()
        second.add_worker()
        with tacit.connect(second.url, first.token, project="Wine & words") as lab:
            pd.testing.assert_frame_equal(lab.tables()[0].frame(), table)
            eventually(lambda: lab.experiments()[0].models()[-1].name == "Queued")


def test_a_home_is_restored_into_a_new_folder(origin, tmp_path):
    with (tmp_path / "home.tacit").open("wb") as output:
        run_tacit("backup", "-", "--home", origin.home, stdout=output)
    run_tacit("restore", tmp_path / "home.tacit", "--home", tmp_path / "new")
    with (
        origin.connect(project="Wine & words") as old,
        tacit.local(tmp_path / "new", warm=False) as new,
    ):
        found = new.project(old.project_id).experiments()[0].frame()
        pd.testing.assert_frame_equal(found, old.experiments()[0].frame())


def test_a_mistyped_home_makes_no_empty_backup(tmp_path):
    refusal = run_tacit("backup", tmp_path / "all.tacit", "--home", tmp_path / "hom", expect=1)
    assert "nothing to back up" in refusal.stderr
    assert not (tmp_path / "all.tacit").exists()
