"""The commands that start processes."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from tacit.cli.options import HomeFolder
from tacit.home import DEFAULT_HOME, Home

app = typer.Typer()


@app.command()
def up(
    port: Annotated[
        int | None, Option(min=0, max=65535, help="By default 8470, or any if that is taken.")
    ] = None,
    home: HomeFolder = Path(DEFAULT_HOME),
) -> None:
    """Start the workbench on this machine, and print its sign-in link."""
    from tacit.launcher import serve

    folder = Home(home)

    def announce(url: str) -> None:
        state = "running (Ctrl-C stops it)" if folder.lock.is_locked else "running already"
        typer.echo(f"Tacit is {state}. Open {url}/sign-in?token={folder.token()}")

    serve(folder, port, warm=True, announce=announce)
