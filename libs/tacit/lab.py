from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from copy import copy
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, Unpack, cast, overload

from tacit.choices import ReadOptions
from tacit.corpus import Corpus
from tacit.errors import TacitError
from tacit.experiment import Experiment
from tacit.findings import Finding, findings_in, write_report
from tacit.frames import write_parquet
from tacit.job import Job
from tacit.study import Study
from tacit.table import Source, Table, upload_table
from tacit.transport import Transport
from tacit.uploads import File, Files, read_or_deleted, stage_all

if TYPE_CHECKING:
    import pandas as pd

Texts: TypeAlias = "Files | pd.DataFrame"

_RESTART_SECONDS = 120


def connect(url: str, token: str, *, project: str | None = None) -> "Lab":
    """Work in a project of a running server: your first, or the one with this name or id.

    A project that does not exist is made when it is first used.
    """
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
        with ExitStack() as cleanup:
            cleanup.callback(on_close)
            self._api = cleanup.enter_context(closing(Transport(url, token)))
            self._project = _chosen(self._api.json("GET", "/projects"), project)
            self._closing = cleanup.pop_all()
        self.url = self._api.url
        self.token = token
        self.project_name: str = (self._project or {}).get("name") or project or "My project"

    @property
    def project_id(self) -> str:
        if self._project is None:
            self._project = self._api.json("POST", "/projects", {"name": self.project_name})
        return str(self._project["id"])

    def projects(self) -> list["Lab"]:
        """All your projects. They share this connection, and close with it."""
        return [self._in(record) for record in self._api.json("GET", "/projects")]

    def project(self, name: str) -> "Lab":
        """Another of your projects, by its name or id."""
        records = self._api.json("GET", "/projects")
        if (record := _chosen(records, name)) is None:
            names = ", ".join(f"“{each['name']}”" for each in records) or "none"
            raise TacitError(f"You have no project “{name}”. You have {names}.")
        return self._in(record)

    def members(self) -> dict[str, str]:
        """The project's members and their roles, by name."""
        listed = self._api.json("GET", f"/projects/{self.project_id}/members")
        return {each["name"]: each["role"] for each in listed}

    def share(self, name: str, role: Literal["viewer", "editor", "owner"] | None) -> None:
        """Give a user a role in the project, or with None, remove them."""
        route = f"/projects/{self.project_id}/members"
        ids = {each["name"]: each["user_id"] for each in self._api.json("GET", route)}
        user_id = ids.get(name.lower())
        if user_id and role:
            self._api.json("PATCH", f"{route}/{user_id}", {"role": role})
        elif user_id:
            self._api.json("DELETE", f"{route}/{user_id}")
        elif role:
            self._api.json("POST", route, {"name": name, "role": role})
        else:
            raise TacitError(f"“{name}” is not a member of “{self.project_name}”.")

    def export(self, path: File) -> None:
        """Write the whole project as an archive, which any installation can import."""
        self._api.download(f"/projects/{self.project_id}/archive", Path(path).expanduser())

    def import_project(self, path: File, name: str | None = None) -> "Lab":
        """Add an archive as a new project of yours."""
        return self._in(self._api.upload("/archives", Path(path).expanduser(), name=name))

    @cached_property
    def link(self) -> str:
        """Opens the web app. In embedded mode it holds your token, so keep it to yourself."""
        if self._api.json("GET", "/session")["lab"]:
            return self.url
        return f"{self.url}/sign-in?token={self.token}"

    @overload
    def upload_table(
        self,
        source: Source,
        *,
        name: str | None = None,
        wait: Literal[True] = True,
        **options: Unpack[ReadOptions],
    ) -> Table: ...
    @overload
    def upload_table(
        self,
        source: Source,
        *,
        name: str | None = None,
        wait: Literal[False],
        **options: Unpack[ReadOptions],
    ) -> Job[Table]: ...
    def upload_table(
        self,
        source: Source,
        *,
        name: str | None = None,
        wait: bool = True,
        **options: Unpack[ReadOptions],
    ) -> Table | Job[Table]:
        """Upload a table's file, a DataFrame or a NumPy array. `table.read` reads it again."""
        return upload_table(self._api, self.project_id, source, name, options, wait=wait)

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

    def findings(self) -> list[Finding]:
        """The project's findings, oldest first."""
        return findings_in(self._api, self.project_id)

    def report(self, path: File, findings: Iterable[Finding] | None = None) -> None:
        """Write findings, by default all the project's, as one HTML file that opens offline."""
        write_report(self._api, self.project_id, path, findings)

    def close(self) -> None:
        """Disconnect, and stop the server if `local` started it."""
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Lab {self.url}: {self.project_name!r}>"

    def _in(self, project: dict[str, Any]) -> "Lab":
        other = copy(self)
        other._project, other.project_name, other._closing = project, project["name"], ExitStack()
        return other


def _chosen(projects: list[dict[str, Any]], wanted: str | None) -> dict[str, Any] | None:
    if wanted is None:
        # Uploads should not land in a project that someone else has shared.
        return min(projects, key=lambda each: each["role"] != "owner", default=None)
    found = [each for each in projects if wanted in (each["id"], each["name"])]
    if len(found) > 1:
        ids = ", ".join(each["id"] for each in found)
        raise TacitError(f"You have several projects named “{wanted}”. Give one's id: {ids}.")
    return found[0] if found else None
