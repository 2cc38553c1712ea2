"""The free text that editors write on models and findings."""

from typing import Annotated

from pydantic import StringConstraints

from tacit_api.problems import conflict
from tacit_engine.model import Model

_LONGEST = 10_000

Note = Annotated[str, StringConstraints(max_length=_LONGEST, pattern=r"^[^\x00]*$")]


class NoteEdit(Model):
    begun_from: Note | None = None
    """The note as it was before this edit. If someone has changed it since, both are kept."""

    def merged(self, stored: str, typed: str) -> str:
        if self.begun_from is None or stored in (self.begun_from, typed):
            return typed
        both = f"{stored}\n\n{typed.removeprefix(self.begun_from).strip()}".strip()
        if len(both) > _LONGEST:
            raise conflict("Someone else has changed this note, and it has no room for both.")
        return both
