from typing import Annotated

from pydantic import Field, StringConstraints

from tacit_api.schemas import Id, Name, Reply
from tacit_engine.model import Model

MAX_LABELS = 20_000

Word = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class NewLabel(Model):
    anchor: Word
    word: Word
    kind: Name
    """Either synonym, antonym or a kind of the user's own, which no metric reads."""
    held_out: bool = False
    """Whether only the final evaluation scores it."""
    version: int | None = None
    """That of the pair's present label, to put this one in its place."""


class _Addition(Model):
    replace: bool = False
    """Whether to replace pairs' other labels without naming their versions."""


class NewLabels(_Addition):
    labels: list[NewLabel] = Field(min_length=1, max_length=MAX_LABELS)


class LabelImport(_Addition):
    upload: Id
    held_out: bool = False
    """Hold out all of the file's labels, whatever it says."""


class LabelEdit(Model):
    version: int
    """The version that the edit was made on."""
    anchor: Word | None = None
    word: Word | None = None
    kind: Name | None = None
    held_out: bool | None = None


class LabelOut(Reply):
    id: str
    anchor: str
    word: str
    kind: str
    held_out: bool
    version: int
