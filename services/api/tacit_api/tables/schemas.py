from datetime import datetime

from pydantic import Field, Json, JsonValue, StrictInt

from tacit_api.jobs.schemas import JobOut
from tacit_api.schemas import Name, Reply
from tacit_engine.model import Model
from tacit_engine.row_set import RowSet
from tacit_engine.tables.params import ColumnType, ReadOptions, Understood
from tacit_engine.tables.profile import ColumnProfile

GivenRows = list[StrictInt] | RowSet
"""Row positions. As bits, half a million of them travel in a twentieth of the room."""


class IngestJob(JobOut[dict[str, JsonValue]]):
    """Reads a file. Once it has succeeded, the table `table_id` is ready."""


class TableSummary(Reply):
    id: str
    project_id: str
    name: str
    created_at: datetime
    n_rows: int | None
    """Null until the file has been read."""
    n_columns: int | None
    example: str | None


class TableOut(TableSummary):
    columns: list[ColumnProfile] = Field(default_factory=list)
    options: ReadOptions = ReadOptions()
    """The corrections with which it was read, or else those of the latest attempt."""
    understood: Understood | None = None
    reading: IngestJob | None = None
    """The latest attempt to read the file, while it runs or none has succeeded."""


class NewTable(ReadOptions):
    name: Name
    types: Json[dict[str, ColumnType]] = Field(default_factory=dict)
    """A JSON object of types by column name."""


class Excerpt(Model):
    columns: tuple[str, ...] | None = None
    """By default, all of them."""
    rows: tuple[int, ...] | None = Field(None, max_length=10_000)
    """Row positions, in the order wanted. By default, all of them."""
