"""Install the last commit as a user would, in a new environment outside the checkout."""

import subprocess
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = [pytest.mark.installs, pytest.mark.timeout(900)]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_runs_both_workspaces(source, tmp_path):
    def run(program, *arguments):
        command = [tmp_path / "env/bin" / program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    venv.create(tmp_path / "env", with_pip=True)
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run("pip", "wheel", "--quiet", "--no-deps", package)
        (package,) = tmp_path.glob("*.whl")
    run("pip", "install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt", package)

    assert "export" in run("tacit", "--help")
    script = tmp_path / "first_script.py"
    script.write_text(Path(__file__).with_name(script.name).read_text())
    printed = run("python", script).splitlines()
    assert (printed[0], printed[-1]) == ("142 countries", "15 neighbours")
    assert "life_" in printed[1]
    assert (tmp_path / "findings.html").read_text().lower().startswith("<!doctype html>")
