from datetime import datetime

from pydantic import Field

from tacit_api.jobs.schemas import AnyJob
from tacit_api.schemas import Reply
from tacit_api.uploads.schemas import FromUploads
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.profile import CorpusProfile


class NewCorpus(FromUploads, CorpusOptions):
    """Text files, tables or zips of them, which together make one corpus."""


class CorpusSummary(Reply):
    id: str
    project_id: str
    name: str
    created_at: datetime
    n_documents: int | None = Field(validation_alias="n_rows")
    """Null until the files have been read."""
    example: str | None


class CorpusOut(CorpusSummary):
    profile: CorpusProfile | None
    """Null until the files have been read."""
    reading: AnyJob | None = None
    """The latest attempt to read the files, while none has succeeded. If its error has `columns`,
    read them again with a choice among those."""
