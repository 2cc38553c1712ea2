import json
import subprocess
import sys

import pytest

from tests.commands import run_tacit
from tests.lab.servers import free_port

HEAVY = """numpy pandas pyarrow scipy sklearn torch numba shap umap gensim duckdb
    fastapi starlette uvicorn sqlalchemy celery redis""".split()  # noqa: SIM905


@pytest.mark.parametrize(
    "code", ["import tacit", "from tacit.cli import app; app(['--help'], standalone_mode=False)"]
)
def test_starting_loads_no_numerical_or_server_library(code):
    program = f"{code}\nimport sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "tacit" in loaded
    assert set(HEAVY).isdisjoint(loaded)


def test_the_exit_code_says_what_went_wrong(deployment, tmp_path):
    (file := tmp_path / "notes.txt").write_text("no archive")
    lab = {"TACIT_URL": deployment.url, "TACIT_TOKEN": deployment.token}
    refusal = json.loads(run_tacit("import", file, "--json", expect=1, **lab).stderr)
    assert refusal["status"] == 422
    assert "not a Tacit archive" in refusal["detail"]
    run_tacit("import", tmp_path / "absent", expect=2, **lab)
    run_tacit("import", file, expect=3, **lab | {"TACIT_TOKEN": "wrong"})
    away = lab | {"TACIT_URL": f"http://127.0.0.1:{free_port()}"}
    assert "cannot be reached" in run_tacit("import", file, expect=4, **away).stderr
