from pydantic import Field

from tacit_api.schemas import Id, Name, Reply
from tacit_engine.model import Model

MAX_UPLOADS = 5000


class UploadOut(Reply):
    """A staged file. It lasts a day, or as long as the first corpus or model that uses it."""

    id: str
    name: str
    size: int
    """In bytes."""


class FromUpload(Model):
    upload: Id


class FromUploads(Model):
    uploads: list[Id] = Field(min_length=1, max_length=MAX_UPLOADS)
    name: Name | None = None
    """By default, the first file's."""
