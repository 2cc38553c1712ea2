"""Stage files on the server, which later requests name by id."""

import zipfile
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from tacit.errors import TacitError
from tacit.job import Job, Result
from tacit.transport import Transport

File: TypeAlias = str | PathLike[str]
Files: TypeAlias = File | Iterable[File]


def stage(api: Transport, project_id: str, source: File) -> str:
    """Upload a file, or a folder as a zip."""
    path = Path(source).expanduser()
    route, name = f"/projects/{project_id}/uploads", path.absolute().name[-200:]
    if not path.is_dir():
        return str(api.upload(route, path, name=name)["id"])
    with TemporaryDirectory() as folder:
        with zipfile.ZipFile(packed := Path(folder, "zip"), "w", strict_timestamps=False) as zipped:
            for member in sorted(filter(Path.is_file, path.rglob("*"))):
                # Hidden files are never read, and may hold secrets that all members could export.
                if not any(part.startswith(".") for part in member.relative_to(path).parts):
                    zipped.write(member, member.relative_to(path))
        return str(api.upload(route, packed, name=name)["id"])


def stage_all(api: Transport, project_id: str, sources: Files) -> list[str]:
    listed = [sources] if isinstance(sources, str | PathLike) else sources
    return [stage(api, project_id, source) for source in listed]


def read_or_deleted(api: Transport, reading: Job[Result], route: str) -> Result:
    """Wait for a file to be read. If it cannot be, delete the empty resource at `route`."""
    try:
        return reading.wait()
    except TacitError:
        if reading.state == "failed":
            api.json("DELETE", route)
        raise
