import json
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from tacit.choices import ReadOptions, Scaling
from tacit.frames import frame_of, write_table
from tacit.job import Job
from tacit.study import Study
from tacit.transport import Transport
from tacit.uploads import read_or_deleted

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa
    from numpy.typing import NDArray

Source: TypeAlias = "str | PathLike[str] | pd.DataFrame | pa.Table | NDArray[Any]"


class Table:
    """An uploaded table. A row is named by its position in `frame()`, from 0."""

    def __init__(self, api: Transport, record: dict[str, Any]) -> None:
        self._api = api
        self._take(record)

    def read(self, **options: Unpack[ReadOptions]) -> "Table":
        """Read the file again with these corrections, beside those given before.

        That changes this table, unless it has studies: then a new table is returned.
        """
        body = self.options | _plain(options)
        record = self._api.json("POST", f"/tables/{self.id}/readings", body)
        job = reading(self._api, record)
        if record["table_id"] != self.id:
            return read_or_deleted(self._api, job, f"/tables/{record['table_id']}")
        job.wait()
        self._take(self._api.json("GET", f"/tables/{self.id}"))
        return self

    def frame(self) -> "pd.DataFrame":
        """The table as it was read."""
        return frame_of(self._api.arrow("POST", f"/tables/{self.id}/excerpt", {}))

    def study(
        self,
        features: Iterable[str] | None = None,
        attributes: Iterable[str] | None = None,
        *,
        name: str | None = None,
        scaling: Scaling = "standard",
        width: int = 32,
    ) -> Study:
        """Start a study that embeds `features` and describes rows by `attributes`.

        A vector's name stands for all its columns; `scaling="cosine"` compares their directions.
        """
        body = {
            "features": _names(features),
            "attributes": _names(attributes),
            "name": name,
            "scaling": scaling,
            "width": width,
        }
        return Study(self._api, self._api.json("POST", f"/tables/{self.id}/studies", body))

    def delete(self) -> None:
        """Delete the table and all its studies."""
        self._api.json("DELETE", f"/tables/{self.id}")

    def __repr__(self) -> str:
        return f"<Table {self.name!r}: {self.n_rows:,} rows × {len(self.columns):,} columns>"

    def _take(self, record: dict[str, Any]) -> None:
        self.id: str = record["id"]
        self.name: str = record["name"]
        self.n_rows: int = record["n_rows"]
        self.profile: list[dict[str, Any]] = record["columns"]
        """Each column's statistics, and the role that it is offered for."""
        self.columns: dict[str, str] = {each["name"]: each["type"] for each in self.profile}
        """Each column's type: "number", "category", "date" or "text"."""
        self.options: dict[str, Any] = record["options"]
        """The corrections with which it was read."""
        self.understood: dict[str, Any] = record["understood"] or {"notes": []}
        """The file's format, sheets, encoding, separator and header row."""
        self.notes: list[str] = self.understood["notes"]
        """What the reader skipped or reinterpreted."""


def upload_table(
    api: Transport,
    project_id: str,
    source: Source,
    name: str | None,
    options: ReadOptions,
    *,
    wait: bool,
) -> Table | Job[Table]:
    query = _plain(options)
    query["types"] = json.dumps(query.get("types", {}))
    with TemporaryDirectory() as folder:
        if isinstance(source, str | PathLike):
            path = Path(source).expanduser()
        else:
            write_table(source, path := Path(folder, type(source).__name__))
        route = f"/projects/{project_id}/tables"
        record = api.upload(route, path, name=name or path.name[:200], **query)
    job = reading(api, record)
    return read_or_deleted(api, job, f"/tables/{record['table_id']}") if wait else job


def reading(api: Transport, record: dict[str, Any]) -> Job[Table]:
    return Job(api, record, lambda done: Table(api, api.json("GET", f"/tables/{done['table_id']}")))


def _plain(options: ReadOptions) -> dict[str, Any]:
    plain: dict[str, Any] = {**options}
    if "missing" in options:
        missing = () if options["missing"] is None else options["missing"]
        is_one = isinstance(missing, str) or not isinstance(missing, Iterable)
        plain["missing"] = [*map(str, [missing] if is_one else missing)]  # type: ignore[arg-type]
    if "types" in options:
        plain["types"] = {str(name): kind for name, kind in (options["types"] or {}).items()}
    return plain


def _names(columns: Iterable[str] | None) -> list[str] | None:
    if columns is None:
        return None
    return [columns] if isinstance(columns, str) else [str(column) for column in columns]
