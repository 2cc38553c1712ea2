from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from tacit.frames import frame_from, frame_of
from tacit.job import Job
from tacit.notebook import cards
from tacit.notebook.card import Card, Shown
from tacit.rows import positions
from tacit.suggestions import Clusters, Trust, clusters_of, trust_of
from tacit.transport import Transport

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    import pyarrow as pa
    from numpy.typing import ArrayLike, NDArray

_FACTOR_COLUMNS = ("factor", "shap", "direction", "effect", "a", "b", "difference")
_CONFOUND_COLUMNS = ("attribute", "effect", "remaining", "text")


@dataclass(frozen=True)
class SplitEvidence:
    """How well the features alone predict one split, among the rows of the node that it splits."""

    node: int
    attribute: str
    rows: int
    score: float
    chance: float
    p_value: float
    supported: bool | None
    """None for a drawn class that passes, since it would on noise too."""
    confused: list[list[int]]
    """Pairs of node ids that the data cannot tell apart."""
    note: str | None


@dataclass(frozen=True)
class Evidence:
    """Whether the features support the tree. With one class, there is nothing to score."""

    score: float | None
    chance: float | None
    supported: bool | None
    summary: str
    splits: list[SplitEvidence]


@dataclass(frozen=True)
class Explanation(Shown):
    summary: str
    notes: list[str]
    embedding_factors: "pd.DataFrame" = field(repr=False)
    """Why the groups differ: a row per feature, best first."""
    classification_factors: "pd.DataFrame" = field(repr=False)
    """Who they are: a row per condition on the attributes, best first."""
    confounds: "pd.DataFrame" = field(repr=False)
    """What else might explain it: a row per other attribute in which the groups differ strongly."""
    _link: Callable[[], str] = field(repr=False)

    @property
    def link(self) -> str:
        """Opens its view in the web app, with the groups selected."""
        return self._link()

    def _card(self) -> Card:
        factors = self.embedding_factors, self.classification_factors
        return cards.explanation(self.link, self.summary, *factors)


class View(Shown):
    """A picture of a study as it was when it was projected."""

    def __init__(
        self,
        api: Transport,
        study: dict[str, Any],
        settings: dict[str, Any],
        record: dict[str, Any],
    ) -> None:
        self._api = api
        self._study, self._settings = study, settings
        self.id: str = record["id"]
        self._table_id: str = record["table_id"]
        self.n_rows: int = record["result"]["rows"]
        self.notes: list[str] = record["result"]["notes"]
        self.device: str = record["result"]["device"]

    @property
    def link(self) -> str:
        """Opens this picture in the web app."""
        return cards.view_link(self._api.url, self._study, self._settings)

    def frame(self) -> "pd.DataFrame":
        """`label` (the class's name), `x` and `y`, indexed by row position."""
        return frame_of(self._points.drop_columns("node")).set_index("row")

    def embedding(self) -> "NDArray[np.float32]":
        """The vectors that were projected: a row for each of `frame()`'s."""
        job_id = self._job("embeddings").wait()["id"]
        vectors = self._api.arrow("GET", f"/embeddings/{job_id}")["embedding"].combine_chunks()
        flat: NDArray[np.float32] = vectors.flatten().to_numpy().astype("float32")
        return flat.reshape(self.n_rows, -1)

    @cached_property
    def evidence(self) -> Evidence:
        found = self._job("evidence", {}).wait()["result"]
        splits = [
            SplitEvidence(**{name: split[name] for name in SplitEvidence.__annotations__})
            for split in found["splits"]
        ]
        return Evidence(
            found["score"], found["chance"], found["supported"], found["summary"], splits
        )

    @overload
    def explain(
        self, rows_a: "ArrayLike", rows_b: "ArrayLike | None" = None, *, wait: Literal[True] = True
    ) -> Explanation: ...
    @overload
    def explain(
        self, rows_a: "ArrayLike", rows_b: "ArrayLike | None" = None, *, wait: Literal[False]
    ) -> Job[Explanation]: ...
    def explain(
        self, rows_a: "ArrayLike", rows_b: "ArrayLike | None" = None, *, wait: bool = True
    ) -> Explanation | Job[Explanation]:
        """Compare two groups of rows, or one with all the view's other rows.

        A group is row positions, or a boolean mask over this view's or the table's frame.
        """
        body = {"rows_a": self._positions(rows_a), "rows_b": self._positions(rows_b)}
        record = self._api.json("POST", f"/views/{self.id}/explanations", body)
        link = partial(cards.view_link, self._api.url, self._study, self._settings, *body.values())
        job = Job(self._api, record, partial(_explanation, link))
        return job.wait() if wait else job

    @overload
    def clusters(self, *, wait: Literal[True] = True) -> Clusters: ...
    @overload
    def clusters(self, *, wait: Literal[False]) -> Job[Clusters]: ...
    def clusters(self, *, wait: bool = True) -> Clusters | Job[Clusters]:
        """The picture's clusters, each with a name and whether the features support it."""
        record = self._api.json("POST", f"/views/{self.id}/clusters", {})
        job = Job(self._api, record, partial(clusters_of, self._api))
        return job.wait() if wait else job

    @overload
    def trust(self, *, wait: Literal[True] = True) -> Trust: ...
    @overload
    def trust(self, *, wait: Literal[False]) -> Job[Trust]: ...
    def trust(self, *, wait: bool = True) -> Trust | Job[Trust]:
        """How well the picture keeps each row's neighbours in feature space."""
        record = self._api.json("POST", f"/views/{self.id}/trust", {})
        job = Job(self._api, record, partial(trust_of, self._api))
        return job.wait() if wait else job

    def export(
        self, path: str | PathLike[str], rows: "ArrayLike | None" = None, *, embedding: bool = False
    ) -> None:
        """Write classes, coordinates, the table's columns and, if asked, the embedding as CSV."""
        done = self._job("exports", {"rows": self._positions(rows), "embedding": embedding}).wait()
        self._api.download(f"/exports/{done['id']}", Path(path).expanduser())

    def __repr__(self) -> str:
        return f"<View {self.id}: {self.n_rows:,} rows>"

    def _card(self) -> Card:
        return cards.view(self.link, self._study, self._settings["clr"], self.frame())

    @cached_property
    def _points(self) -> "pa.Table":
        return self._api.arrow("GET", f"/views/{self.id}/points")

    @cached_property
    def _table_rows(self) -> int:
        return int(self._api.json("GET", f"/tables/{self._table_id}")["n_rows"])

    def _job(self, resource: str, body: object = None) -> Job[dict[str, Any]]:
        return Job(self._api, self._api.json("POST", f"/views/{self.id}/{resource}", body), dict)

    def _positions(self, rows: "ArrayLike | None") -> list[int] | None:
        return (
            None if rows is None else positions(rows, self._table_rows, lambda: self._points["row"])
        )


def _explanation(link: Callable[[], str], record: dict[str, Any]) -> Explanation:
    found = record["result"]
    return Explanation(
        found["summary"],
        found["notes"],
        frame_from(found["embedding_factors"], _FACTOR_COLUMNS),
        frame_from(found["classification_factors"], _FACTOR_COLUMNS),
        frame_from(found["confounds"], _CONFOUND_COLUMNS),
        link,
    )
