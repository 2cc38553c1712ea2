from typing import Any

from tacit.experiment import Experiment
from tacit.transport import Transport


class Corpus:
    """Uploaded text, which has been tokenised once for all its experiments."""

    def __init__(self, api: Transport, record: dict[str, Any]) -> None:
        self._api = api
        profile = record["profile"]
        self.id: str = record["id"]
        self.name: str = record["name"]
        self.n_documents: int = record["n_documents"]
        self.n_tokens: int = profile["n_tokens"]
        self.n_words: int = profile["n_words"]
        self.labels: dict[str, int] = {each["name"]: each["count"] for each in profile["labels"]}
        """The documents of each of the 20 commonest labels."""
        self.preview: list[list[str]] = profile["preview"]
        """The first tokens of the first documents."""
        self.notes: list[str] = profile["notes"]
        """What the reader understood or skipped."""

    def experiment(self, name: str | None = None) -> Experiment:
        """Start a new experiment."""
        record = self._api.json("POST", f"/corpora/{self.id}/experiments", {"name": name})
        return Experiment(self._api, record)

    def delete(self) -> None:
        """Delete the corpus and all its experiments."""
        self._api.json("DELETE", f"/corpora/{self.id}")

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {self.n_documents:,} documents, {self.n_tokens:,} tokens>"
