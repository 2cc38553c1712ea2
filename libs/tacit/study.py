from collections.abc import Iterable
from functools import partial
from http import HTTPStatus
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack, overload

from tacit.choices import Method
from tacit.errors import TacitError
from tacit.findings import Finding, FindingOptions, save_view
from tacit.job import Job
from tacit.notebook import cards
from tacit.notebook.card import Card, Shown
from tacit.rows import positions
from tacit.suggestions import counterexamples_of, splits_of
from tacit.transport import Transport
from tacit.trees import read_tree, write_tree
from tacit.uploads import File
from tacit.view import View

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike

Binning = Literal["auto", "round", "equal", "quantile", "categories", "year", "month", "weekday"]

_identity = itemgetter("id", "parent", "condition")
"""What names a node for good. Its id alone may pass to a new class once it is deleted."""


class SplitOptions(TypedDict, total=False):
    edges: float | Iterable[float] | None
    """Cut a number at these, into intervals [a, b)."""
    groups: int | None
    """Let K-means make this many classes of the bars. By default each bar is a class."""
    bins: Binning
    """How the bars are made, when there are no edges."""
    count: int
    """How many bars "round", "equal" and "quantile" make."""
    missing: Literal["drop", "class"]
    """Whether rows without a value are left out, as by default, or get a class."""


class Study(Shown):
    """A choice of features, and a knowledge tree over the table's rows."""

    def __init__(self, api: Transport, record: dict[str, Any]) -> None:
        self._api = api
        self._record = record
        self.id: str = record["id"]
        self.root = Node(self, record["nodes"][0])

    @property
    def name(self) -> str:
        return str(self._record["name"])

    @property
    def features(self) -> list[str]:
        return list(self._record["features"])

    @property
    def attributes(self) -> list[str]:
        return list(self._record["attributes"])

    @property
    def classes(self) -> list["Node"]:
        """The tree's leaves."""
        return [Node(self, node) for node in self._record["nodes"] if node["index"]]

    def split(self, attribute: str, **options: Unpack[SplitOptions]) -> list["Node"]:
        """Group all the rows by an attribute, in place of any tree so far."""
        return self.root.split(attribute, **options)

    @overload
    def suggest_splits(
        self, attributes: Iterable[str] | None = None, *, wait: Literal[True] = True
    ) -> "pd.DataFrame": ...
    @overload
    def suggest_splits(
        self, attributes: Iterable[str] | None = None, *, wait: Literal[False]
    ) -> "Job[pd.DataFrame]": ...
    def suggest_splits(
        self, attributes: Iterable[str] | None = None, *, wait: bool = True
    ) -> "pd.DataFrame | Job[pd.DataFrame]":
        """The splits of all the rows that the data supports. See `Node.suggest_splits`."""
        job = self.root.suggest_splits(attributes, wait=False)
        return job.wait() if wait else job

    def apply(self, suggestion: "pd.Series[Any]") -> list["Node"]:
        """Group all the rows as a row of `suggest_splits()` says, in place of any tree so far."""
        return self.root.apply(suggestion)

    def draw_class(self, rows: "ArrayLike", name: str | None = None) -> "Node":
        """Take rows out of their classes and make them a class, as a lasso does."""
        table = self._api.json("GET", f"/tables/{self._record['table_id']}")
        self._edit("POST", "lassos", {"rows": positions(rows, table["n_rows"]), "name": name})
        return max(self.classes, key=attrgetter("id"))

    @overload
    def counterexamples(
        self, limit: int = 1000, *, wait: Literal[True] = True
    ) -> "pd.DataFrame": ...
    @overload
    def counterexamples(
        self, limit: int = 1000, *, wait: Literal[False]
    ) -> "Job[pd.DataFrame]": ...
    def counterexamples(
        self, limit: int = 1000, *, wait: bool = True
    ) -> "pd.DataFrame | Job[pd.DataFrame]":
        """The rows whose features fit another class, worst first and indexed by row position.

        Each has its `label`, the class that it `fits`, a `score` up to 1, and SHAP `reasons`.
        """
        study = self._api.json("GET", f"/studies/{self.id}")
        names = {node["id"]: node["name"] for node in study["nodes"]}
        body = {"limit": limit, "version": study["version"]}
        record = self._api.json("POST", f"/studies/{self.id}/counterexamples", body)
        job = Job(self._api, record, partial(counterexamples_of, names=names))
        return job.wait() if wait else job

    @overload
    def project(
        self, clr: float = 0, seed: int = 0, method: Method = "umap", *, wait: Literal[True] = True
    ) -> View: ...
    @overload
    def project(
        self, clr: float = 0, seed: int = 0, method: Method = "umap", *, wait: Literal[False]
    ) -> Job[View]: ...
    def project(
        self, clr: float = 0, seed: int = 0, method: Method = "umap", *, wait: bool = True
    ) -> View | Job[View]:
        """Embed and project the study. `clr`, from 0 to 1, is how much the tree counts."""
        body = {"clr": clr, "seed": seed, "method": method}
        study, route = self._record, f"/studies/{self.id}"
        try:
            record = self._api.json("POST", f"{route}/views", body | {"version": study["version"]})
        except TacitError as error:
            if error.problem.get("status") != HTTPStatus.CONFLICT:
                raise
            # It has been edited elsewhere. The view must know which tree it shows.
            study = self._api.json("GET", route)
            record = self._api.json("POST", f"{route}/views", body | {"version": study["version"]})
        job = Job(self._api, record, partial(View, self._api, study, body))
        return job.wait() if wait else job

    def save_tree(self, path: File) -> None:
        """Write the tree's conditions, names and colours to a file, for `apply_tree`."""
        write_tree(self._api.json("GET", f"/studies/{self.id}/tree"), path)

    def apply_tree(self, path: File) -> list["Node"]:
        """Put a saved tree in place of this one, and return its classes."""
        self._edit("PUT", "tree", {"saved": read_tree(path)})
        return self.classes

    def save_finding(
        self,
        name: str,
        view: View,
        rows_a: "ArrayLike | None" = None,
        rows_b: "ArrayLike | None" = None,
        **options: Unpack[FindingOptions],
    ) -> Finding:
        """Record a view with its evidence, and with the explanation of any rows."""
        groups = view._positions(rows_a), view._positions(rows_b)
        return save_view(self._api, self.id, view.id, name, *groups, **options)

    def refresh(self) -> None:
        """Take in changes that were made elsewhere, such as in the browser."""
        self._record = self._api.json("GET", f"/studies/{self.id}")

    def delete(self) -> None:
        self._api.json("DELETE", f"/studies/{self.id}")

    def __repr__(self) -> str:
        return f"<Study {self.name!r}: {len(self.features)} features, {len(self.classes)} classes>"

    def _card(self) -> Card:
        return cards.study(self._api.url, self._record)

    def _edit(self, method: str, path: str, body: dict[str, object] | None = None) -> None:
        url, version = f"/studies/{self.id}/{path}", self._record["version"]
        if body is None:
            self._record = self._api.json(method, url, version=version)
        else:
            self._record = self._api.json(method, url, body | {"version": version})


class Node:
    """A class of rows in a study's tree."""

    def __init__(self, study: Study, record: dict[str, Any]) -> None:
        self._study = study
        self.id: int = record["id"]
        self._identity = _identity(record)

    @property
    def name(self) -> str:
        return str(self._record["name"])

    @property
    def n_rows(self) -> int:
        return int(self._record["rows"])

    @property
    def left_out(self) -> int:
        """How many of its rows its split puts in no class, such as for a missing value."""
        return int(self._record["left_out"])

    @property
    def children(self) -> list["Node"]:
        nodes = self._study._record["nodes"]
        return [Node(self._study, node) for node in nodes if node["parent"] == self.id]

    def split(self, attribute: str, **options: Unpack[SplitOptions]) -> list["Node"]:
        """Group this class's rows by an attribute, and return the new classes in order."""
        if unknown := options.keys() - SplitOptions.__optional_keys__:
            raise TypeError(f"split() got an unexpected keyword argument {min(unknown)!r}")
        if not isinstance(edges := options.get("edges"), Iterable | None):
            edges = [edges]
        binning = {
            "method": options.get("bins", "auto") if edges is None else "edges",
            "edges": () if edges is None else list(edges),
            "count": options.get("count", 10),
        }
        plan = {"groups": options.get("groups"), "missing": options.get("missing", "drop")}
        body: dict[str, object] = {"attribute": attribute, "binning": binning, **plan}
        self._edit("PUT", "/split", body)
        return self.children

    @overload
    def suggest_splits(
        self, attributes: Iterable[str] | None = None, *, wait: Literal[True] = True
    ) -> "pd.DataFrame": ...
    @overload
    def suggest_splits(
        self, attributes: Iterable[str] | None = None, *, wait: Literal[False]
    ) -> "Job[pd.DataFrame]": ...
    def suggest_splits(
        self, attributes: Iterable[str] | None = None, *, wait: bool = True
    ) -> "pd.DataFrame | Job[pd.DataFrame]":
        """Each attribute's best cut of this class's rows, if the data supports it, best first.

        The frame has `attribute`, `edges` (None for categories) and `score`, the evidence check's.
        By default, the study's attributes are tried.
        """
        api, path = self._study._api, f"/studies/{self._study.id}/nodes/{self._record['id']}"
        names = [attributes] if isinstance(attributes, str) else attributes
        body = {"attributes": None if names is None else list(names)}
        job = Job(api, api.json("POST", f"{path}/suggestions", body), splits_of)
        return job.wait() if wait else job

    def apply(self, suggestion: "pd.Series[Any]") -> list["Node"]:
        """Split this class as a row of `suggest_splits()` says, and return the new classes."""
        if suggestion.ndim != 1:
            raise TacitError("Apply one suggestion, such as `suggest_splits().iloc[0]`.")
        self._edit("PUT", "/split", suggestion["cut"])
        return self.children

    def merge(self) -> None:
        """Undo this node's split, and make it one class again."""
        self._edit("DELETE", "/split")

    def rename(self, name: str | None) -> None:
        self._edit("PATCH", "", {"name": name})

    def delete(self) -> None:
        """Remove this class and its subclasses. Their rows leave the study."""
        self._edit("DELETE", "")

    def __repr__(self) -> str:
        return f"<Node {self.name!r}: {self.n_rows:,} rows>"

    def _edit(self, method: str, path: str, body: dict[str, object] | None = None) -> None:
        self._study._edit(method, f"nodes/{self._record['id']}{path}", body)

    @property
    def _record(self) -> dict[str, Any]:
        nodes: list[dict[str, Any]] = self._study._record["nodes"]
        for node in nodes:
            if _identity(node) == self._identity:
                return node
        raise TacitError("This class is no longer in the tree.")
