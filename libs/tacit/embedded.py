"""Start an embedded server for the length of a program."""

import json
import subprocess
import sys
from os import PathLike
from typing import TYPE_CHECKING

from tacit.errors import TacitError
from tacit.home import DEFAULT_HOME, Home

if TYPE_CHECKING:
    from tacit.lab import Lab


def local(
    home: str | PathLike[str] = DEFAULT_HOME,
    *,
    project: str | None = None,
    warm: bool | list[str] = True,
) -> "Lab":
    """Start a server on `home`, or join the one that is running there.

    A server started here stops when the lab is closed or the program ends. With `warm`, its
    workers load their libraries at once, or those for the listed kinds of job; without, each does
    so for its first job.
    """
    folder = Home(home)
    server = subprocess.Popen(
        # -P keeps files in the user's directory from shadowing libraries.
        [sys.executable, "-P", "-m", "tacit.launcher", str(folder.path), json.dumps(warm)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        # Interrupting a notebook's cell must not stop the server.
        start_new_session=True,
    )

    def stop() -> None:
        # Closing the pipe would not do: a fork of this program may hold it open.
        with server:
            server.terminate()
            server.wait()

    assert server.stdout
    try:
        from tacit.lab import Lab  # While the server starts.

        if not (url := server.stdout.readline().strip()):
            raise TacitError(f"Tacit could not start in {folder.path}. The reason is shown above.")
    except BaseException:
        stop()
        raise
    return Lab(url, folder.token(), project, on_close=stop)
