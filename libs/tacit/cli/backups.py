"""The commands that an admin runs on the server, to save and restore all that it stores."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from tacit.cli.options import AsJson, HomeFolder, report
from tacit.errors import TacitError
from tacit.files import written_whole
from tacit.home import DEFAULT_HOME
from tacit.progress import transferring

if TYPE_CHECKING:
    from tacit_store.store import Store

app = typer.Typer()

_STREAM = Path("-")


@app.command()
def backup(
    file: Annotated[Path, Argument(help="The file, or - for standard output.", dir_okay=False)],
    home: HomeFolder = Path(DEFAULT_HOME),
    as_json: AsJson = False,
) -> None:
    """Save all users, projects and data, of the lab if TACIT_DATABASE_URL is set."""
    from tacit_store.archives import backups

    if file == _STREAM and (as_json or sys.stdout.isatty()):
        raise typer.BadParameter("Redirect the output to a file, without --json.")
    # It holds everyone's data, and the hashes of their passwords.
    with (
        _deployment(home) as store,
        nullcontext(sys.stdout.buffer) if file == _STREAM else written_whole(file, 0o600) as sink,
        transferring("Backing up", backups.backup(store), None) as chunks,
    ):
        sink.writelines(chunks)
    report("The backup is complete.", {"file": str(file)}, as_json)


@app.command()
def restore(
    file: Annotated[Path, Argument(help="A backup, or - for standard input.", dir_okay=False)],
    home: HomeFolder = Path(DEFAULT_HOME),
    as_json: AsJson = False,
) -> None:
    """Fill an empty lab, or a new folder, from a backup."""
    from tacit_store.archives import backups

    with _deployment(home) as store, store.blobs.draft() as copy:
        if file == _STREAM:
            with copy.open("wb") as sink:  # A zip is read from its end.
                shutil.copyfileobj(sys.stdin.buffer, sink)
        with (copy if file == _STREAM else file).open("rb") as source:
            backups.restore(store, source)
    report("The backup is restored.", {"file": str(file)}, as_json)


@contextmanager
def _deployment(home: Path) -> Iterator["Store"]:
    from tacit.launcher.storage import open_store
    from tacit_store.archives.format import ArchiveError

    try:
        with open_store(home) as store:
            yield store
    except ArchiveError as error:
        raise TacitError(str(error)) from None
