import json
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Base64Bytes, Field, JsonValue, StringConstraints

from tacit_api.notes import Note, NoteEdit
from tacit_api.schemas import Id, Name, Reply
from tacit_api.studies.schemas import StudyEdit, StudyOut
from tacit_api.views.schemas import NewView
from tacit_engine.errors import InputError
from tacit_engine.knowledge.pies import Pies
from tacit_engine.model import Model

MAX_FIGURES = 16
MAX_FIGURE_BYTES = 8 * 2**20
MAX_STATE_BYTES = 8 * 2**20

_DEEPEST = 200
"""Pydantic reads a little deeper than it can write."""
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def _png(content: bytes) -> bytes:
    # Unlike an SVG, a PNG cannot hold a script or a link.
    if not content.startswith(_PNG_START):
        raise InputError("A finding's figure must be a PNG file.")
    if len(content) > MAX_FIGURE_BYTES:
        raise InputError(f"A figure can be at most {MAX_FIGURE_BYTES >> 20} MiB.")
    return content


def _depth(value: JsonValue) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, inner), default=0)


def _storable(state: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if _depth(state) > _DEEPEST:
        raise InputError("A view's state is nested too deeply.")
    # Encoding also refuses NaN and half a surrogate pair.
    if len(json.dumps(state, ensure_ascii=False, allow_nan=False).encode()) > MAX_STATE_BYTES:
        raise InputError(f"A view's state can be at most {MAX_STATE_BYTES >> 20} MiB.")
    return state


Cell = str | bool | int | float | None


class Section(Model):
    """Some of a finding's numbers or settings, as paragraphs and a table."""

    title: Name
    text: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    """Without any, each row is a name and its value."""
    rows: tuple[tuple[Cell, ...], ...] = ()


class NewFigure(Model):
    title: Name
    png: Annotated[Base64Bytes, AfterValidator(_png)]


class NewFinding(Model):
    name: Name
    note: Note = ""
    state: Annotated[dict[str, JsonValue], AfterValidator(_storable)] = Field(default_factory=dict)
    """The web app's address, by parameter. What follows from the other fields is filled in."""
    figures: tuple[NewFigure, ...] = Field((), max_length=MAX_FIGURES)
    sections: tuple[Section, ...] = Field((), max_length=50)
    """Anything to record besides what the server does."""


class NewStudyFinding(NewFinding):
    view: Id
    evidence: Id | None = None
    explanation: Id | None = None
    """Like `evidence`, a finished job on the view's tree and features."""


class NewExperimentFinding(NewFinding):
    model: Id
    """The model that was chosen."""
    compared: tuple[Id, ...] | None = None
    """By default, all the finished models that are not hidden."""
    query: str = ""
    evaluation: Id | None = None
    """A finished final evaluation of the model."""


class FindingEdit(NoteEdit):
    name: Name | None = None
    note: Note | None = None


class FigureOut(Reply):
    id: str
    title: str


class FindingSummary(Reply):
    id: str
    project_id: str
    study_id: str | None
    experiment_id: str | None
    """Both are null once the study or the experiment has been deleted."""
    source: str
    """Its name when the finding was saved."""
    name: str
    note: str
    author: str
    created_at: datetime
    figures: list[FigureOut]


class FindingOut(FindingSummary):
    state: dict[str, JsonValue]
    sections: list[Section]
    versions: dict[str, str]


class NewAddressPart(Model):
    text: Annotated[str, StringConstraints(max_length=MAX_STATE_BYTES, pattern=r"^[A-Za-z0-9_-]+$")]
    """In URL-safe Base64."""


class AddressPartOut(Reply):
    digest: str


class Preview(Reply):
    study: StudyOut
    pies: Pies


class NewPreviewView(Model):
    edit: StudyEdit
    view: NewView
