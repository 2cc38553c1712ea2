import base64
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, TypedDict, Unpack

from tacit.errors import TacitError
from tacit.job import Job
from tacit.transport import Transport
from tacit.uploads import File


class FindingOptions(TypedDict, total=False):
    note: str
    figures: Mapping[str, File]
    """PNG files, by title."""


class Finding:
    """A record of one view, with its numbers and settings as they were when it was saved."""

    def __init__(self, api: Transport, record: dict[str, Any]) -> None:
        self._api = api
        self.id: str = record["id"]
        self.name: str = record["name"]
        self.note: str = record["note"]
        self.author: str = record["author"]
        self.created_at = datetime.fromisoformat(record["created_at"])
        self._record = record

    @property
    def link(self) -> str | None:
        """Opens the view in the web app, unless its study or experiment has been deleted."""
        for section, key in (("studies", "study_id"), ("experiments", "experiment_id")):
            if self._record[key]:
                return f"{self._api.url}/{section}/{self._record[key]}?finding={self.id}"
        return None

    def edit(self, name: str | None = None, note: str | None = None) -> None:
        body = {"name": name, "note": note, "begun_from": self.note}
        record = self._api.json("PATCH", f"/findings/{self.id}", body)
        self.name, self.note = record["name"], record["note"]

    def delete(self) -> None:
        self._api.json("DELETE", f"/findings/{self.id}")

    def __repr__(self) -> str:
        return f"<Finding {self.name!r}>"


def findings_in(api: Transport, project_id: str) -> list[Finding]:
    return [Finding(api, each) for each in api.json("GET", f"/projects/{project_id}/findings")]


def write_report(
    api: Transport, project_id: str, path: File, findings: Iterable[Finding] | None
) -> None:
    query = "&".join(f"finding={each.id}" for each in findings or ())
    if findings is not None and not query:
        raise TacitError("Give some findings, or leave the argument out to report them all.")
    api.download(f"/projects/{project_id}/report?{query}", Path(path).expanduser())


def save_view(
    api: Transport,
    study_id: str,
    view_id: str,
    name: str,
    rows_a: list[int] | None,
    rows_b: list[int] | None,
    **options: Unpack[FindingOptions],
) -> Finding:
    if rows_a is None and rows_b is not None:
        raise TacitError("Give `rows_a` too, to compare `rows_b` with.")
    facts = {"view": view_id, "evidence": _finished(api, f"/views/{view_id}/evidence", {})}
    if rows_a is not None:
        rows = {"rows_a": rows_a, "rows_b": rows_b}
        facts["explanation"] = _finished(api, f"/views/{view_id}/explanations", rows)
    return _save(api, f"/studies/{study_id}", name, facts, **options)


def save_model(
    api: Transport,
    experiment_id: str,
    model_id: str,
    name: str,
    query: str,
    final_evaluation: bool,
    **options: Unpack[FindingOptions],
) -> Finding:
    facts = {"model": model_id, "query": query}
    if final_evaluation:
        facts["evaluation"] = _finished(api, f"/models/{model_id}/evaluations", None)
    return _save(api, f"/experiments/{experiment_id}", name, facts, **options)


def _finished(api: Transport, path: str, body: object) -> str:
    return str(Job(api, api.json("POST", path, body), dict[str, Any]).wait()["id"])


def _save(
    api: Transport,
    source: str,
    name: str,
    facts: dict[str, str],
    note: str = "",
    figures: Mapping[str, File] = {},
) -> Finding:
    images = [
        {"title": title, "png": base64.b64encode(Path(file).expanduser().read_bytes()).decode()}
        for title, file in figures.items()
    ]
    body = facts | {"name": name, "note": note, "figures": images}
    return Finding(api, api.json("POST", f"{source}/findings", body))
