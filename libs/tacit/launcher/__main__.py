"""Run embedded mode for another program: print the URL, and stop when standard input closes."""

import json
import os
import signal
import sys
import threading
from pathlib import Path

from tacit.home import DEFAULT_HOME, Home
from tacit.launcher.embedded import serve


def _announce_to_parent(url: str) -> None:
    def stop_with_parent() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    print(url, flush=True)
    threading.Thread(target=stop_with_parent, daemon=True).start()


if __name__ == "__main__":
    home = Home(sys.argv[1])
    # A browser's cookie is for one port, and should open the links of tomorrow's notebook too.
    port = None if home.path == Path(DEFAULT_HOME).expanduser().resolve() else 0
    serve(home, port, json.loads(sys.argv[2]), _announce_to_parent)
    # All is closed, and the parent is waiting. Taking the interpreter apart would take a second.
    os._exit(0)
