"""The commands that move a project between installations."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import tacit
from tacit.cli.options import AsJson, HomeFolder, LabUrl, open_lab, report
from tacit.home import DEFAULT_HOME

app = typer.Typer()


@app.command()
def export(
    file: Annotated[Path, Argument(help="The archive to write, as work.tacit.", dir_okay=False)],
    project: Annotated[str | None, Option(help="Its name or id, if you have several.")] = None,
    home: HomeFolder = Path(DEFAULT_HOME),
    url: LabUrl = None,
    as_json: AsJson = False,
) -> None:
    """Write a whole project as one file."""
    with open_lab(home, url) as lab:
        chosen = lab.project(project) if project else _only_project(lab)
        chosen.export(file)
    facts = {"id": chosen.project_id, "name": chosen.project_name, "file": str(file)}
    report(f"Wrote “{chosen.project_name}” to {file}.", facts, as_json)


@app.command("import")
def import_(
    file: Annotated[Path, Argument(help="What `tacit export` wrote.", exists=True, dir_okay=False)],
    name: Annotated[str | None, Option(help="By default, the name that it had.")] = None,
    home: HomeFolder = Path(DEFAULT_HOME),
    url: LabUrl = None,
    as_json: AsJson = False,
) -> None:
    """Add an exported project as a new one of yours."""
    with open_lab(home, url) as lab:
        added = lab.import_project(file, name)
    facts = {"id": added.project_id, "name": added.project_name}
    report(f"Added the project “{added.project_name}”.", facts, as_json)


def _only_project(lab: "tacit.Lab") -> "tacit.Lab":
    projects = lab.projects()
    # Every new installation has an empty project, which nobody means.
    used = [each for each in projects if each.tables() or each.corpora()] or projects
    if len(used) != 1:
        names = ", ".join(f"“{each.project_name}”" for each in projects) or "none"
        raise typer.BadParameter(f"Say which project. You have {names}.", param_hint="--project")
    return used[0]
