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
    from tacit.launcher.embedded import serve

    folder = Home(home)

    def announce(url: str) -> None:
        state = "running (Ctrl-C stops it)" if folder.lock.is_locked else "running already"
        typer.echo(f"Tacit is {state}. Open {url}/sign-in?token={folder.token()}")

    serve(folder, port, warm=True, announce=announce)


@app.command()
def migrate() -> None:
    """Bring a lab's database up to date. Every API process and worker does so too."""
    from tacit.launcher import lab

    lab.migrate()
    typer.echo("The database is up to date.")


@app.command()
def api(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8470,
) -> None:
    """Serve a lab's REST API and web app."""
    from tacit.launcher import lab

    lab.serve_api(host, port)


@app.command()
def worker(
    queues: Annotated[str, Option(help="Which jobs to take.")] = "interactive,batch",
    concurrency: Annotated[
        int | None, Option(min=1, help="How many cores to use. By default, all.")
    ] = None,
    device: Annotated[str | None, Option(help="auto, cpu, cuda or cuda:N.")] = None,
    triton: Annotated[
        bool, Option("--triton", help="Also run word2vec and the layout on the GPU.")
    ] = False,
    warm: Annotated[bool, Option(help="Load every library now, not with its first job.")] = True,
    check: Annotated[
        bool, Option("--check", help="Only exit with 0 if a worker on this host is alive.")
    ] = False,
) -> None:
    """Run a lab's jobs."""
    from tacit.launcher import lab

    if check:
        lab.check_worker()
        return
    names = {name.strip() for name in queues.split(",")}
    if not names <= {"interactive", "batch"}:
        raise typer.BadParameter("Choose interactive, batch or both.", param_hint="--queues")
    choices = {"cores": concurrency, "device": device, "triton": triton}
    lab.work(sorted(names), warm, **{name: value for name, value in choices.items() if value})
