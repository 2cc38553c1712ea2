"""The commands that manage a lab's accounts."""

import typer

app = typer.Typer()
