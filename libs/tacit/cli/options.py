"""What several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Option

HomeFolder = Annotated[Path, Option(envvar="TACIT_HOME", help="The folder that keeps your work.")]
