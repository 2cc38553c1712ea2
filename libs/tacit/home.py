"""The folder of an embedded server, which one server uses at a time."""

import secrets
from os import PathLike
from pathlib import Path

from filelock import FileLock

from tacit.errors import TacitError

DEFAULT_HOME = "~/.tacit"


class Home:
    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path).expanduser().resolve()
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise TacitError(f"{self.path} cannot be Tacit's folder: {error.strerror}.") from None
        self.lock = FileLock(self.path / "server.lock", blocking=False)
        """Held by the running server. The system releases it however that server ends."""
        self.url_file = self.path / "server.url"

    def token(self) -> str:
        """The owner's token. Deleting its file revokes it, and all sessions, at the next start."""
        file = self.path / "token"
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(24))
        return file.read_text().strip()
