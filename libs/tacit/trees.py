"""Knowledge trees as files."""

import json
from pathlib import Path
from typing import Any

from tacit.errors import TacitError
from tacit.files import written_whole
from tacit.uploads import File


def write_tree(saved: dict[str, Any], path: File) -> None:
    with written_whole(Path(path).expanduser()) as file:
        file.write(f"{json.dumps(saved, indent=2, ensure_ascii=False)}\n".encode())


def read_tree(path: File) -> dict[str, Any]:
    try:
        saved = json.loads(Path(path).expanduser().read_bytes())
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or not isinstance(saved.get("attributes"), dict):
        raise TacitError(f"{path} is not a knowledge tree that Tacit has saved.")
    return saved
