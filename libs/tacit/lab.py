from collections.abc import Callable
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, cast, overload

from tacit.corpus import Corpus
from tacit.errors import TacitError
from tacit.experiment import Experiment
from tacit.frames import write_parquet
from tacit.job import Job
from tacit.study import Study
from tacit.table import Table
from tacit.transport import Transport
from tacit.uploads import Files, read_or_deleted, stage_all

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | PathLike[str] | pd.DataFrame"
Texts: TypeAlias = "Files | pd.DataFrame"

_RESTART_SECONDS = 120


def connect(url: str, token: str, *, project: str | None = None) -> "Lab":
    """Work in a project of a running server: your first, or the named one, made if need be."""
    lab = Lab(url, token, project)
    lab._api.patience = _RESTART_SECONDS
    return lab


class Lab:
    """One project on one server."""

    def __init__(
        self,
        url: str,
        token: str,
        project: str | None = None,
        on_close: Callable[[], None] = lambda: None,
    ) -> None:
        self._api = Transport(url, token)
        self.url = self._api.url
        self.token = token
        with ExitStack() as closing:
            closing.callback(on_close)
            closing.callback(self._api.close)
            projects = self._api.json("GET", "/projects")
            found = next((each for each in projects if project in (None, each["name"])), None)
            found = found or self._api.json("POST", "/projects", {"name": project or "My project"})
            self._closing = closing.pop_all()
        self.project_id: str = found["id"]

    @property
    def link(self) -> str:
        """Opens the web app, signed in. It holds your token, so keep it to yourself."""
        return f"{self.url}/sign-in?token={self.token}"

    @overload
    def upload_table(
        self, source: Source, *, wait: Literal[True] = True, **options: str | None
    ) -> Table: ...
    @overload
    def upload_table(
        self, source: Source, *, wait: Literal[False], **options: str | None
    ) -> Job[Table]: ...
    def upload_table(
        self, source: Source, *, wait: bool = True, **options: str | None
    ) -> Table | Job[Table]:
        """Upload a CSV, TSV or Parquet file, or a DataFrame.

        The options are `name`, and for a file that is ambiguous, `date_order` ("day_first" or
        "month_first") and `decimal_mark` ("." or ",").
        """
        record = self._send(source, options)
        job = Job(self._api, record, lambda done: self.table(done["table_id"]))
        return read_or_deleted(self._api, job, f"/tables/{record['table_id']}") if wait else job

    def table(self, table_id: str) -> Table:
        return Table(self._api, self._api.json("GET", f"/tables/{table_id}"))

    def tables(self) -> list[Table]:
        """The project's tables that have been read, newest first."""
        listed = self._api.json("GET", f"/projects/{self.project_id}/tables")
        return [self.table(each["id"]) for each in listed if each["n_rows"] is not None]

    def study(self, study_id: str) -> Study:
        return Study(self._api, self._api.json("GET", f"/studies/{study_id}"))

    def studies(self) -> list[Study]:
        """The project's studies, most recently changed first."""
        listed = self._api.json("GET", f"/projects/{self.project_id}/studies")
        return [self.study(each["id"]) for each in listed]

    @overload
    def upload_corpus(
        self, source: Texts, *, wait: Literal[True] = True, **options: str | None
    ) -> Corpus: ...
    @overload
    def upload_corpus(
        self, source: Texts, *, wait: Literal[False], **options: str | None
    ) -> Job[Corpus]: ...
    def upload_corpus(
        self, source: Texts, *, wait: bool = True, **options: str | None
    ) -> Corpus | Job[Corpus]:
        """Upload text files, tables or zips: one path, several, a folder or a DataFrame.

        The options are `name`, and a table's `text`, `label` and `split` columns.
        """
        with TemporaryDirectory() as folder:
            if hasattr(source, "columns"):
                write_parquet(cast("pd.DataFrame", source), path := Path(folder, "DataFrame"))
                source = path
            body = options | {"uploads": stage_all(self._api, self.project_id, source)}
        record = self._api.json("POST", f"/projects/{self.project_id}/corpora", body)
        job = Job(self._api, record["reading"], lambda _: self.corpus(record["id"]))
        return read_or_deleted(self._api, job, f"/corpora/{record['id']}") if wait else job

    def corpus(self, corpus_id: str) -> Corpus:
        record = self._api.json("GET", f"/corpora/{corpus_id}")
        if record["profile"] is None:
            raise TacitError(f"“{record['name']}” has not been read yet.")
        return Corpus(self._api, record)

    def corpora(self) -> list[Corpus]:
        """The project's corpora that have been read, newest first."""
        listed = self._api.json("GET", f"/projects/{self.project_id}/corpora")
        return [self.corpus(each["id"]) for each in listed if each["n_documents"] is not None]

    def experiment(self, experiment_id: str) -> Experiment:
        return Experiment(self._api, self._api.json("GET", f"/experiments/{experiment_id}"))

    def experiments(self) -> list[Experiment]:
        """The project's experiments, most recently changed first."""
        listed = self._api.json("GET", f"/projects/{self.project_id}/experiments")
        return [Experiment(self._api, each) for each in listed]

    def close(self) -> None:
        """Disconnect, and stop the server if `local` started it."""
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Lab {self.url}>"

    def _send(self, source: Source, options: dict[str, str | None]) -> Any:
        route = f"/projects/{self.project_id}/tables"
        if isinstance(source, str | PathLike):
            path = Path(source).expanduser()
            if not path.is_file():
                raise TacitError(f"There is no file at {path}.")
            return self._api.upload(route, path, **{"name": path.name[:200]} | options)
        with TemporaryDirectory() as folder:
            write_parquet(source, path := Path(folder, "frame"))
            return self._api.upload(route, path, **{"name": "DataFrame"} | options)
