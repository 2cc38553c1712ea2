from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from tacit.frames import frame_of
from tacit.study import Study
from tacit.transport import Transport

if TYPE_CHECKING:
    import pandas as pd


class Table:
    """An uploaded table. A row is named by its position in `frame()`, from 0."""

    def __init__(self, api: Transport, record: dict[str, Any]) -> None:
        self._api = api
        self.id: str = record["id"]
        self.name: str = record["name"]
        self.n_rows: int = record["n_rows"]
        self.profile: list[dict[str, Any]] = record["columns"]
        """Each column's statistics, and the role that it is offered for."""
        self.columns: dict[str, str] = {each["name"]: each["type"] for each in self.profile}
        """Each column's type: "number", "category", "date" or "text"."""
        self.notes: list[str] = record["notes"]
        """What the reader understood or skipped."""

    def frame(self) -> "pd.DataFrame":
        """The table as it was read."""
        return frame_of(self._api.arrow("POST", f"/tables/{self.id}/excerpt", {}))

    def study(
        self,
        features: Iterable[str] | None = None,
        attributes: Iterable[str] | None = None,
        *,
        name: str | None = None,
        scaling: Literal["standard", "log", "rank", "none"] = "standard",
        width: int = 32,
    ) -> Study:
        """Start a study that embeds `features` and describes rows by `attributes`."""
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


def _names(columns: Iterable[str] | None) -> list[str] | None:
    if columns is None:
        return None
    return [columns] if isinstance(columns, str) else [str(column) for column in columns]
