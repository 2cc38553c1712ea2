from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from tacit.advice import answer_frame
from tacit.errors import TacitError
from tacit.frames import frame_from
from tacit.job import Job
from tacit.model import Model, Value, finished_models, settled
from tacit.notebook import cards
from tacit.notebook.card import Card, Shown
from tacit.sweep import Sweep
from tacit.transport import Transport
from tacit.uploads import File, Files, read_or_deleted, stage, stage_all

if TYPE_CHECKING:
    import pandas as pd

Words = str | Iterable[str]


class Experiment(Shown):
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
        self._send("POST", "/labels", {"labels": labels, "replace": True})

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
            self._api.json("DELETE", f"/labels/{label['id']}", version=label["version"])

    def import_labels(self, path: File, *, held_out: bool = False) -> None:
        """Add a file of pairs or triples; with `held_out`, for the final evaluation only."""
        body = {"upload": self._stage(path), "held_out": held_out, "replace": True}
        self._send("POST", "/label-imports", body)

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
        configuration is `strategy`, `trials`, `rounds`, `fixed`, `objective`, `seed`, `informed`,
        `pretrained` and `name`.
        """
        return self._run(_sweep_file(space, config), wait)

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

    def suggest_pairs(
        self, count: int = 20, *, skipped: Iterable[tuple[str, str]] = ()
    ) -> "pd.DataFrame":
        """What to label next: related words on which the leading models disagree most."""
        settled(self._api, self.id)
        body = {"count": count, "skipped": [{"anchor": a, "word": w} for a, w in skipped]}
        found = self._send("POST", "/pair-proposals", body)
        return answer_frame(found, "pairs", ["anchor", "word", "disagreement", "cosines"])

    def importance(self, metric: str = "score") -> "pd.DataFrame":
        """By hyperparameter: whether it matters, its share of the variance and its best value."""
        columns = ["name", "verdict", "share", "best"]
        return answer_frame(self._importance(metric), "effects", columns).set_index("name")

    def effects(self, metric: str = "score") -> "pd.DataFrame":
        """The effect curves: the metric's `mean`, `low` and `high` at each `name` and `value`."""
        points = [
            {"name": effect["name"], **point}
            for effect in self._importance(metric)["effects"]
            for point in effect["curve"]
        ]
        return frame_from(points, ["name", "value", "mean", "low", "high"])

    def pareto_front(self, x: str = "score", y: str = "train_seconds") -> "pd.DataFrame":
        """The rows of `frame()` that no healthy model beats on both metrics, best `x` first."""
        settled(self._api, self.id)
        found = self._send("POST", "/front", {"x": x, "y": y})
        front: pd.DataFrame = self.frame().loc[found["models"]]
        front.attrs["trade_off"] = found["trade_off"]
        return front

    def contenders(self, metric: str = "score") -> "pd.DataFrame":
        """By id, best first: each model's interval, and whether it is `tied` with the best."""
        names = {model["id"]: model["name"] for model in settled(self._api, self.id)["models"]}
        found = self._api.json("GET", f"/experiments/{self.id}/contenders", metric=metric)
        columns = ["id", "value", "low", "high", "tied", "behind", "margin", "seeds"]
        frame = answer_frame(found, "models", columns).set_index("id")
        frame.insert(0, "name", frame.index.map(names))
        return frame

    @overload
    def train_more(
        self, trials: int = 5, *, wait: Literal[True] = True, **within: Any
    ) -> list[Model]: ...
    @overload
    def train_more(self, trials: int = 5, *, wait: Literal[False], **within: Any) -> Sweep: ...
    def train_more(
        self, trials: int = 5, *, wait: bool = True, objective: str = "score", **within: Any
    ) -> list[Model] | Sweep:
        """Search on from the models so far, within ranges or lists written as for `sweep`.

        A range may also be a metric's. Other hyperparameters keep to the span of the models that
        lie within.
        """
        body = {"brushes": _listed(within), "trials": trials, "objective": objective}
        return self._run(self._send("POST", "/sweep-proposals", body), wait)

    @overload
    def repeat(
        self, model: Model, seeds: int = 4, *, wait: Literal[True] = True
    ) -> list[Model]: ...
    @overload
    def repeat(self, model: Model, seeds: int = 4, *, wait: Literal[False]) -> Sweep: ...
    def repeat(self, model: Model, seeds: int = 4, *, wait: bool = True) -> list[Model] | Sweep:
        """Train a model's settings with more seeds, which `contenders` then allows for."""
        route = f"/models/{model.id}/repeat-proposals"
        return self._run(self._api.json("POST", route, {"seeds": seeds}), wait)

    def delete(self) -> None:
        """Delete the experiment with its models and labels."""
        self._send("DELETE")

    def __repr__(self) -> str:
        return f"<Experiment {self.name!r} {self.id}>"

    def _card(self) -> Card:
        return cards.experiment(f"{self._api.url}/experiments/{self.id}", self.name, self.frame())

    def _send(self, method: str, path: str = "", body: object = None) -> Any:
        return self._api.json(method, f"/experiments/{self.id}{path}", body)

    def _run(self, sweep_file: object, wait: bool) -> list[Model] | Sweep:
        sweep = Sweep(self._api, self._send("POST", "/sweeps", sweep_file))
        return sweep.wait() if wait else sweep

    def _importance(self, metric: str) -> Any:
        settled(self._api, self.id)
        return self._send("POST", "/importance", {"metric": metric})

    def _stage(self, path: File) -> str:
        return stage(self._api, self._project_id, path)

    def _job_of(self, model: dict[str, Any]) -> Job[Model]:
        def finish(_: object) -> Model:
            return Model(self._api, self.id, self._api.json("GET", f"/models/{model['id']}"))

        return Job(self._api, self._api.json("GET", f"/jobs/{model['job_id']}"), finish)


def _with_ids(settings: Mapping[str, object]) -> dict[str, object]:
    return {name: each.id if isinstance(each, Model) else each for name, each in settings.items()}


def _sweep_file(space: Mapping[str, Any], config: Mapping[str, Any]) -> dict[str, object]:
    return _with_ids(config) | {"space": _listed(space)}


def _listed(space: Mapping[str, Any]) -> dict[str, object]:
    return {name: list(each) if isinstance(each, range) else each for name, each in space.items()}
