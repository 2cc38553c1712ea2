import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.people import RICH, people_frame


@pytest.fixture
def run(tmp_path):
    people_frame().to_csv(tmp_path / "people.csv", index=False)
    # A user's own script must not be taken for a library.
    (tmp_path / "numpy.py").write_text("raise SystemExit('shadowed')")

    def run(arguments):
        command = [Path(sys.executable).with_name("tacit"), *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_inspect_prints_shape_types_and_statistics(run):
    report = json.loads(run("inspect people.csv").stdout)
    assert (report["n_rows"], report["n_columns"]) == (300, 8)
    income = report["columns"][1]
    assert (income["name"], income["type"], income["missing"]) == ("income", "number", 12)
    assert income["mean"] == pytest.approx(people_frame().income.mean())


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
