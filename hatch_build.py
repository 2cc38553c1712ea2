"""Build the web app into the package, so that wheels and git installs contain it."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildWebApp(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # In a working copy, `make` keeps the build fresh.
        if version == "editable" and (root / "services/api/tacit_api/spa/index.html").exists():
            return
        npm = shutil.which("npm")
        if npm is None:
            self.app.abort(
                "Building Tacit from source needs Node.js 20.19 or later, and `npm` was not found. "
                "Install it from https://nodejs.org, or install a built wheel."
            )
            return
        for command in (["ci"], ["run", "build"]):
            subprocess.run([npm, *command], cwd=root / "frontend", check=True)
