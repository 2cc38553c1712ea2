"""The `tacit` command: a thin layer on the client."""

import sys

import typer

import tacit
from tacit.cli import servers, sweeps, tables, users

app = typer.Typer(
    help="Tell an embedding what you know, and see whether the data agrees.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for commands in (servers, tables, sweeps, users):
    app.add_typer(commands.app)


def main() -> None:
    try:
        app()
    except (tacit.TacitError, OSError) as error:
        sys.exit(f"Error: {error}")
