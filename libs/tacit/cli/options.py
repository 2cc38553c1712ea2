"""What several commands take, and how they answer."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

import tacit

HomeFolder = Annotated[Path, Option(envvar="TACIT_HOME", help="The folder that keeps your work.")]
LabUrl = Annotated[
    str | None,
    Option(envvar="TACIT_URL", help="Work on this server, with the token in TACIT_TOKEN."),
]
ProjectName = Annotated[str | None, Option(help="The project's name. By default, your first.")]
AsJson = Annotated[bool, Option("--json", help="Answer in JSON, errors too.")]


def open_lab(home: Path, url: str | None, project: str | None = None, *kinds: str) -> "tacit.Lab":
    """A server of the command's own starts the workers for these `kinds` of job beside itself."""
    if url is None:
        return tacit.local(home, project=project, warm=[*kinds])
    # An option would show the token to everyone who lists processes.
    if not (token := os.environ.get("TACIT_TOKEN")):
        raise typer.BadParameter("Set TACIT_TOKEN to an API token from your account's page.")
    return tacit.connect(url, token, project=project)


def print_json(content: object) -> None:
    typer.echo(json.dumps(content, indent=2, ensure_ascii=False))


def report(sentence: str, facts: object, as_json: bool) -> None:
    """Say what was done. The sentence goes to standard error, which a written file never is."""
    if as_json:
        print_json(facts)
    else:
        typer.echo(sentence, err=True)
