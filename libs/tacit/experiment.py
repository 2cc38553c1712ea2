from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from tacit.errors import TacitError
from tacit.frames import frame_from
from tacit.job import Job
from tacit.model import Model, Value, finished_models, settled
from tacit.sweep import Sweep
from tacit.transport import Transport
from tacit.uploads import File, Files, read_or_deleted, stage, stage_all

if TYPE_CHECKING:
    import pandas as pd

Words = str | Iterable[str]


class Experiment:
    """Models of one corpus, and the labels that they are compared on."""

    def __init__(self, api: Transport, record: dict[str, Any]) -> None:
        self._api = api
        self._project_id: str = record["project_id"]
        self.id: str = record["id"]
        self.name: str = record["name"]

    def label(
        self,
        anchor: str,
        synonyms: Words = (),
        antonyms: Words = (),
        *,
        held_out: bool = False,
        kinds: Mapping[str, Words] | None = None,
    ) -> None:
        """Label words against an anchor. `kinds` holds the words of kinds of your own."""
        labels = [
            {"anchor": anchor, "word": word, "kind": kind, "held_out": held_out}
            for kind, words in [
                ("synonym", synonyms),
                ("antonym", antonyms),
                *dict(kinds or {}).items(),
            ]
            for word in ([words] if isinstance(words, str) else words)
        ]
        if not labels:
            raise TacitError(f"Give “{anchor}” at least one synonym, antonym or other word.")
        self._send("POST", "/labels", {"labels": labels})

    def labels(self) -> "pd.DataFrame":
        return frame_from(self._send("GET")["labels"], ["anchor", "word", "kind", "held_out"])

    def unlabel(self, anchor: str, word: str | None = None) -> None:
        """Delete one label, or all of an anchor's. Spell them as `labels()` does."""
        labels = self._send("GET")["labels"]
        found = [
            each for each in labels if each["anchor"] == anchor and word in (None, each["word"])
        ]
        if not found:
            raise TacitError("There is no such label. `labels()` lists them.")
        for label in found:
            self._api.json("DELETE", f"/labels/{label['id']}")

    def import_labels(self, path: File, *, held_out: bool = False) -> None:
        """Add a file of pairs or triples; with `held_out`, for the final evaluation only."""
        self._send("POST", "/label-imports", {"upload": self._stage(path), "held_out": held_out})

    def export_labels(self, path: File) -> None:
        self._api.download(f"/experiments/{self.id}/labels.tsv", Path(path).expanduser())

    def add_word_set(self, path: File, name: str | None = None) -> None:
        """Make a similarity or analogy set a metric, by default named after its file."""
        self._send("POST", "/word-sets", {"upload": self._stage(path), "name": name})

    def use_lexicon(self, lexicon: File) -> None:
        """Retrofit with "wordnet", "none", or a file with a word and its synonyms on each line."""
        if lexicon in ("wordnet", "none"):
            self._send("PATCH", "", {"lexicon": lexicon})
        else:
            self._send("PUT", "/lexicon", {"upload": self._stage(lexicon)})

    @overload
    def train(self, *, wait: Literal[True] = True, **settings: Value | Model | None) -> Model: ...
    @overload
    def train(self, *, wait: Literal[False], **settings: Value | Model | None) -> Job[Model]: ...
    def train(self, *, wait: bool = True, **settings: Value | Model | None) -> Model | Job[Model]:
        """Train word2vec with these hyperparameters, and the defaults of the others.

        The settings may also hold `name`, a `pretrained` model, a model that this is a
        `variation_of`, and `threads`. It uses all cores unless `threads=1`, which is repeatable.
        """
        options = ("name", "pretrained", "variation_of", "threads")
        body = _with_ids({name: settings.pop(name) for name in options if name in settings})
        job = self._job_of(self._send("POST", "/models", body | {"hyperparameters": settings}))
        return job.wait() if wait else job

    @overload
    def add_model(
        self, files: Files, name: str | None = None, *, wait: Literal[True] = True
    ) -> Model: ...
    @overload
    def add_model(
        self, files: Files, name: str | None = None, *, wait: Literal[False]
    ) -> Job[Model]: ...
    def add_model(
        self, files: Files, name: str | None = None, *, wait: bool = True
    ) -> Model | Job[Model]:
        """Import a word2vec, GloVe or fastText file, or the Embedding Projector's two."""
        uploads = stage_all(self._api, self._project_id, files)
        record = self._send("POST", "/model-imports", {"uploads": uploads, "name": name})
        job = self._job_of(record)
        return read_or_deleted(self._api, job, f"/models/{record['id']}") if wait else job

    @overload
    def sweep(
        self, space: Mapping[str, Any], *, wait: Literal[True] = True, **config: Any
    ) -> list[Model]: ...
    @overload
    def sweep(self, space: Mapping[str, Any], *, wait: Literal[False], **config: Any) -> Sweep: ...
    def sweep(
        self, space: Mapping[str, Any], *, wait: bool = True, **config: Any
    ) -> list[Model] | Sweep:
        """Train a model for each of many settings.

        `space` gives each hyperparameter a list, or a range with `low` and `high`. The rest of the
        configuration is `strategy`, `trials`, `rounds`, `fixed`, `objective`, `seed`, `pretrained`
        and `name`.
        """
        sweep = Sweep(self._api, self._send("POST", "/sweeps", _sweep_file(space, config)))
        return sweep.wait() if wait else sweep

    def estimate(self, space: Mapping[str, Any], **config: Any) -> dict[str, float]:
        """The `trials`, `trainings`, `seconds` and `bytes` that `sweep` would take, roughly."""
        return dict(self._send("POST", "/sweep-estimates", _sweep_file(space, config)))

    def sweeps(self) -> list[Sweep]:
        return [Sweep(self._api, record) for record in self._send("GET")["sweeps"]]

    def models(self) -> list[Model]:
        """The finished models, in load order."""
        return finished_models(self._api, self._send("GET"))

    def frame(self) -> "pd.DataFrame":
        """A row for each finished model, indexed by its id: hyperparameters, metrics and health."""
        state = settled(self._api, self.id)
        rows = [
            {name: each[name] for name in ("id", "name", "health")}
            | each["hyperparameters"]
            | each["metrics"]
            for each in state["models"]
            if each["state"] == "succeeded"
        ]
        declared = [*self._api.json("GET", "/hyperparameters"), *state["metrics"]]
        columns = [each["name"] for each in declared if any(each["name"] in row for row in rows)]
        filled = [dict.fromkeys(columns) | row for row in rows]
        return frame_from(filled, ["id", "name", *columns, "health"]).set_index("id")

    def delete(self) -> None:
        """Delete the experiment with its models and labels."""
        self._send("DELETE")

    def __repr__(self) -> str:
        return f"<Experiment {self.name!r} {self.id}>"

    def _send(self, method: str, path: str = "", body: object = None) -> Any:
        return self._api.json(method, f"/experiments/{self.id}{path}", body)

    def _stage(self, path: File) -> str:
        return stage(self._api, self._project_id, path)

    def _job_of(self, model: dict[str, Any]) -> Job[Model]:
        def finish(_: object) -> Model:
            return Model(self._api, self.id, self._api.json("GET", f"/models/{model['id']}"))

        return Job(self._api, self._api.json("GET", f"/jobs/{model['job_id']}"), finish)


def _with_ids(settings: Mapping[str, object]) -> dict[str, object]:
    return {name: each.id if isinstance(each, Model) else each for name, each in settings.items()}


def _sweep_file(space: Mapping[str, Any], config: Mapping[str, Any]) -> dict[str, object]:
    listed = {name: list(each) if isinstance(each, range) else each for name, each in space.items()}
    return _with_ids(config) | {"space": listed}
