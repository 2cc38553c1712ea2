import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.people import RICH, people_frame


@pytest.fixture
def run(tmp_path, lab):
    people_frame().to_csv(tmp_path / "people.csv", index=False)
    # A user's own script must not be taken for a library.
    (tmp_path / "numpy.py").write_text("raise SystemExit('shadowed')")

    def run(arguments, *, alone=False):
        command = [Path(sys.executable).with_name("tacit"), *arguments.split()]
        server = {} if alone else {"TACIT_URL": lab.url, "TACIT_TOKEN": lab.token}
        environment = os.environ | server
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


def test_inspect_prints_shape_types_and_statistics(run):
    report = json.loads(run("inspect people.csv", alone=True).stdout)
    assert (report["n_rows"], report["n_columns"]) == (300, 8)
    income = report["columns"][1]
    assert (income["name"], income["type"], income["missing"]) == ("income", "number", 12)
    assert income["mean"] == pytest.approx(people_frame().income.mean())


def test_inspect_takes_corrections_and_leaves_no_table_behind(run, lab, tmp_path):
    (tmp_path / "air.txt").write_text("Ozone\nzip ozone\n10115 -200\n80331 41.5\n")
    before = len(lab.tables())
    options = "--separator space --header-row 2 --missing -200 --type zip=category"
    report = json.loads(run(f"inspect air.txt {options} --json").stdout)
    found = [(each["name"], each["type"], each["missing"]) for each in report["columns"]]
    assert found == [("zip", "category", 0), ("ozone", "number", 1)]
    assert "Skipped 1 row above the table: “Ozone”." in report["notes"]
    assert len(lab.tables()) == before


def test_embed_applies_a_saved_tree_and_answers_in_json(run, people_study, tmp_path):
    people_study.split("income", edges=[RICH])
    people_study.save_tree(tmp_path / "tree.json")
    report = json.loads(run("embed people.csv --tree tree.json --method pca --json").stdout)
    assert "income" not in report["features"]
    sizes = pd.DataFrame(report["points"]).label.value_counts().to_dict()
    assert sizes == {node.name: node.n_rows for node in people_study.classes}


def test_embed_prints_the_clients_picture(run, people_study):
    done = run(f"embed people.csv -f w*,meat -f visits --split income --edge {RICH} --clr 0.3")
    assert "Embedded 288 of 300 rows by 3 features." in done.stderr
    printed = pd.read_csv(io.StringIO(done.stdout), index_col="row")
    people_study.split("income", edges=[RICH])
    expected = people_study.project(0.3).frame()
    assert printed.label.to_dict() == expected.label.to_dict()
    np.testing.assert_allclose(printed[["x", "y"]], expected[["x", "y"]], atol=1e-5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("embed people.csv -f beer", "no column named “beer”"),
        ("embed people.csv -o people.csv", "overwrite"),
        ("inspect absent.csv", "absent.csv"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(run, arguments, cause):
    done = run(arguments)
    assert (done.returncode > 0, done.stdout) == (True, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
