"""The `tacit` command: a thin layer on the client."""

import json
import sys
from enum import IntEnum
from io import TextIOWrapper
from typing import Any, cast

import typer

from tacit.cli import archives, backups, servers, sweeps, tables, users
from tacit.errors import TacitError, UnavailableError

app = typer.Typer(
    help="Tell an embedding what you know, and see whether the data agrees.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for commands in (servers, tables, sweeps, archives, users, backups):
    app.add_typer(commands.app)


class Exit(IntEnum):
    """Typer adds 2 for a wrong command line, and 130 for an interruption."""

    REFUSED = 1
    DENIED = 3
    UNAVAILABLE = 4
    FAILED = 5


def main() -> None:
    # A pipe or a file would get the system's code page, which lacks most of the world's letters.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    try:
        app()
    except (TacitError, OSError) as error:
        problem: dict[str, Any] = getattr(error, "problem", {}) | {"detail": str(error)}
        as_json = json.dumps(problem, ensure_ascii=False)
        typer.echo(as_json if "--json" in sys.argv else f"Error: {error}", err=True)
        sys.exit(_exit_code(error, problem.get("status", 400)))


def _exit_code(error: Exception, status: int) -> Exit:
    if isinstance(error, UnavailableError):
        return Exit.UNAVAILABLE
    if status in (401, 403):
        return Exit.DENIED
    return Exit.FAILED if status >= 500 else Exit.REFUSED
