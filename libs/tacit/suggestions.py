"""A study's suggestions, as frames. Each has its `summary` and `notes` in `attrs`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tacit.frames import frame_from, frame_of
from tacit.transport import Transport

if TYPE_CHECKING:
    import pandas as pd

_SPLIT_COLUMNS = ("attribute", "edges", "score", "p_value", "conditions", "cut")
_COUNTEREXAMPLE_COLUMNS = ("row", "label", "fits", "score", "reasons", "shap")
_CLUSTER_COLUMNS = ("id", "name", "rows", "supported", "twins", "who", "why", "x", "y")


@dataclass(frozen=True)
class Clusters:
    summary: str
    notes: list[str]
    """What was sampled, and which classes fall into several clusters."""
    frame: "pd.DataFrame" = field(repr=False)
    """A row per cluster, largest first. `supported` is false where only the CLR made it."""
    members: "pd.Series[int]" = field(repr=False)
    """Each row's cluster, or -1."""

    def rows(self, cluster: int) -> list[int]:
        """A cluster's rows, to explain or to make a class of."""
        return self.members.index[self.members == cluster].tolist()


@dataclass(frozen=True)
class Trust:
    """How well a picture keeps the neighbours that its rows have in feature space."""

    summary: str
    notes: list[str]
    chance: float
    kept: "pd.Series[float]" = field(repr=False)
    """For each row, the share of its true neighbours that lie near it in the picture."""
    _api: Transport = field(repr=False)
    _path: str = field(repr=False)

    def neighbours(self, row: int) -> list[int]:
        """A row's true neighbours, nearest first."""
        return list(self._api.json("GET", f"{self._path}/neighbours", row=row))


def splits_of(record: dict[str, Any]) -> "pd.DataFrame":
    splits = [
        split | {"attribute": cut["attribute"], "edges": cut["binning"]["edges"] or None}
        for split in record["result"]["splits"]
        if (cut := split["cut"])
    ]
    return _annotated(frame_from(splits, _SPLIT_COLUMNS), record["result"])


def counterexamples_of(record: dict[str, Any], names: Mapping[int, str]) -> "pd.DataFrame":
    rows = [
        row
        | {
            "label": names[row["node"]],
            "fits": names[row["fits"]],
            "reasons": "; ".join(reason["text"] for reason in row["reasons"]),
            "shap": {reason["feature"]: reason["shap"] for reason in row["reasons"]},
        }
        for row in record["result"]["rows"]
    ]
    frame = frame_from(rows, _COUNTEREXAMPLE_COLUMNS).astype({"row": int}).set_index("row")
    return _annotated(frame, record["result"])


def clusters_of(api: Transport, record: dict[str, Any]) -> Clusters:
    found = record["result"]
    return Clusters(
        found["summary"],
        [*found["notes"], *(scattered["text"] for scattered in found["scattered"])],
        frame_from(found["clusters"], _CLUSTER_COLUMNS).set_index("id"),
        _points(api, f"/clusters/{record['id']}")["cluster"],
    )


def trust_of(api: Transport, record: dict[str, Any]) -> Trust:
    found, path = record["result"], f"/trust/{record['id']}"
    kept = _points(api, path)["kept"]
    return Trust(found["summary"], found["notes"], found["chance"], kept, api, path)


def _points(api: Transport, path: str) -> "pd.DataFrame":
    return frame_of(api.arrow("GET", f"{path}/points")).set_index("row")


def _annotated(frame: "pd.DataFrame", result: dict[str, Any]) -> "pd.DataFrame":
    frame.attrs = {"summary": result["summary"], "notes": result["notes"]}
    return frame
