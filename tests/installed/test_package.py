"""Install the last commit as a user would, in a new environment outside the checkout."""

import subprocess
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]

pytestmark = [pytest.mark.installs, pytest.mark.timeout(900)]


def link_dependencies(environment):
    """Only the declared ones, and theirs. Unpacking them again would take minutes."""
    packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted, seen = list(map(Requirement, project["dependencies"])), set()
    for requirement in wanted:
        found = distribution(requirement.name)
        for extra in {"", *requirement.extras}:
            if (found.name, extra) not in seen:
                seen.add((found.name, extra))
                needs = map(Requirement, found.requires or ())
                wanted += [n for n in needs if not n.marker or n.marker.evaluate({"extra": extra})]
        for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if found.name != "setuptools" and not (packages / name).exists():
                (packages / name).symlink_to(found.locate_file(name))


@pytest.mark.parametrize("source", ["linked", "wheel", "git"])
def test_an_installed_package_runs_both_workspaces(source, tmp_path):
    def run(program, *arguments):
        command = [tmp_path / "env/bin" / program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    venv.create(tmp_path / "env", with_pip=True)
    package = f"git+{ROOT.as_uri()}"
    if source != "git":
        run("pip", "wheel", "--quiet", "--no-deps", package)
        (package,) = tmp_path.glob("*.whl")
    if source == "linked":
        link_dependencies(tmp_path / "env")
    run("pip", "install", "--quiet", "--no-compile", "-c", ROOT / "constraints.txt", package)

    assert "export" in run("tacit", "--help")
    script = tmp_path / "first_script.py"
    script.write_text(Path(__file__).with_name(script.name).read_text())
    printed = run("python", script).splitlines()
    assert (printed[0], printed[-1]) == ("142 countries", "15 neighbours")
    assert "life_" in printed[1]
    assert (tmp_path / "findings.html").read_text().lower().startswith("<!doctype html>")
