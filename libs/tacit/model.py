import time
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, cast

from tacit.advice import answer_frame
from tacit.errors import TacitError
from tacit.findings import Finding, FindingOptions, save_model
from tacit.frames import frame_from
from tacit.job import Job
from tacit.notebook import cards
from tacit.notebook.card import Card, Shown
from tacit.study import Study
from tacit.table import Source, Table, upload_table
from tacit.transport import Transport
from tacit.uploads import File, read_or_deleted

if TYPE_CHECKING:
    import pandas as pd

Value: TypeAlias = bool | int | float | str
VectorFormat: TypeAlias = Literal["word2vec-binary", "word2vec-text", "glove", "projector"]
Listing: TypeAlias = Literal["unusual", "large", "all"]

_SHORTEST_REST, _LONGEST_REST = 0.01, 0.3
_FORMATS: dict[str, VectorFormat] = {
    ".bin": "word2vec-binary",
    ".glove.txt": "glove",
    ".txt": "word2vec-text",
    ".vec": "word2vec-text",
    ".zip": "projector",
}


class Metrics(dict[str, float]):
    """The metrics that apply, by name."""

    def __init__(self, values: dict[str, float], scored: int, total: int) -> None:
        super().__init__(values)
        self.coverage = f"{scored if 'triples' in values else 0:,} of {total:,} scored"
        """How many of the triples `triples` is the mean over."""


class Model(Shown):
    """Word vectors in an experiment, trained or imported."""

    def __init__(self, api: Transport, experiment_id: str, record: dict[str, Any]) -> None:
        self._api = api
        self._experiment_id = experiment_id
        self.id: str = record["id"]
        self.name: str = record["name"]
        self.hyperparameters: dict[str, Value] = record["hyperparameters"]
        self.n_words: int = record["n_words"]
        self.health: str = record["health"]
        """ok, collapsed, untrained or diverged. Only the scores of the first can be believed."""
        self.remarks: list[str] = record["remarks"]
        self.repeatable: bool | None = record["repeatable"]
        """Whether its seed gives the same vectors again, as it does on one thread."""
        self.device: str | None = record["device"]
        """What trained it: "cpu" or a GPU's name. None if it was imported."""

    @property
    def metrics(self) -> Metrics:
        """Its scores under the labels as they are now, on the triples that all the models know."""
        state = settled(self._api, self._experiment_id, self.id)
        for record in state["models"]:
            if record["id"] == self.id:
                triples = state["triples"]
                return Metrics(record["metrics"], triples["shared"], triples["total"])
        raise TacitError(f"“{self.name}” has been deleted.")

    def neighbours(self, query: str, k: int = 15) -> "pd.DataFrame":
        """`word` and `similarity`, nearest first. Words side by side also get `side`, from 0."""
        self._settle()
        found = self._api.json("GET", f"/models/{self.id}/neighbours", query=query, k=k)
        sides = ["side"] * any(each["side"] for each in found)
        return frame_from(found, ["word", "similarity", *sides])

    def differences(
        self,
        other: "Model",
        count: int = 20,
        *,
        among: int = 10_000,
        listing: Listing | None = None,
    ) -> "pd.DataFrame":
        """By word, those of the commonest whose neighbours differ most for their frequency.

        `first` lists its neighbours in this model, and `second` those in the other. With
        `listing="all"`, it ranks even the words whose differences are small.
        """
        for model in (self, other):
            model._settle()
        options = {"other": other.id, "count": count, "among": among}
        options |= {"listing": listing} if listing else {}
        found = self._api.json("GET", f"/models/{self.id}/differences", **options)
        for word in found["words"]:
            word |= {side: [near["word"] for near in word[side]] for side in ("first", "second")}
        columns = ["word", "rank", "drift", "usual", "score", "large", "unusual", "first", "second"]
        return answer_frame(found, "words", columns).set_index("word")

    def study(
        self, words: int = 5000, *, lexicon: "Table | Source | None" = None, name: str | None = None
    ) -> Study:
        """A study whose rows are the commonest words, and whose features are their vectors.

        Its attributes are frequency, the labels, and the columns of `lexicon`, a table, file or
        DataFrame with a column of words. Labelled words and the lexicon's are rows however rare.
        """
        if not isinstance(lexicon, Table | None):
            project_id = self._api.json("GET", f"/experiments/{self._experiment_id}")["project_id"]
            lexicon = cast(Table, upload_table(self._api, project_id, lexicon, None, {}, wait=True))
        self._settle()
        body = {"words": words, "lexicon": lexicon and lexicon.id, "name": name}
        made = self._api.json("POST", f"/models/{self.id}/tables", body)
        route = f"/tables/{made['reading']['table_id']}"
        read_or_deleted(self._api, Job(self._api, made["reading"], dict[str, Any]), route)
        return Study(self._api, self._api.json("POST", f"{route}/studies", made["study"]))

    def final_evaluation(self) -> Metrics:
        """The same metrics, on the held-out triples and the test documents."""
        found = self._finished("evaluations")["result"]
        return Metrics(found["metrics"], found["triples_known"], found["triples_total"])

    def save_finding(
        self,
        name: str,
        query: str = "",
        final_evaluation: bool = False,
        **options: Unpack[FindingOptions],
    ) -> Finding:
        """Record the choice of this model, with its rivals, the labels and a query's neighbours."""
        settled(self._api, self._experiment_id)
        return save_model(
            self._api, self._experiment_id, self.id, name, query, final_evaluation, **options
        )

    def export(self, path: File, format: VectorFormat | None = None) -> None:
        """Write the vectors. Without `format`, the file's ending chooses one."""
        file = Path(path).expanduser()
        by_ending = (each for end, each in _FORMATS.items() if file.name.lower().endswith(end))
        if not (format := format or next(by_ending, None)):
            raise TacitError(f"End the file's name in {', '.join(_FORMATS)}, or give a format.")
        done = self._finished("exports", {"format": format})
        self._api.download(f"/vector-exports/{done['id']}", file)

    def delete(self) -> None:
        self._api.json("DELETE", f"/models/{self.id}")

    def __repr__(self) -> str:
        return f"<Model {self.name!r}: {self._summary}>"

    def _card(self) -> Card:
        link = f"{self._api.url}/experiments/{self._experiment_id}?model={self.id}"
        return cards.model(link, self.name, self.metrics, self._summary)

    @property
    def _summary(self) -> str:
        flags = [self.health] * (self.health != "ok")
        flags += ["not repeatable"] * (self.repeatable is False)
        return ", ".join([f"{self.n_words:,} words × {self.hyperparameters['size']}", *flags])

    def _settle(self) -> None:
        if self.hyperparameters.get("retro"):
            settled(self._api, self._experiment_id, self.id)

    def _finished(self, resource: str, body: object = None) -> dict[str, Any]:
        record = self._api.json("POST", f"/models/{self.id}/{resource}", body)
        return Job(self._api, record, dict[str, Any]).wait()


def settled(api: Transport, experiment_id: str, model_id: str | None = None) -> dict[str, Any]:
    """An experiment's state, once one model or all of them have caught up with its labels."""
    began = time.monotonic()
    while True:
        state: dict[str, Any] = api.json("GET", f"/experiments/{experiment_id}")
        behind = [m for m in state["models"] if m["rescoring"] and model_id in (None, m["id"])]
        if not behind:
            return state
        if not state["busy"]:
            cause = behind[0]["error"]["detail"] if behind[0]["error"] else "It was cancelled."
            raise TacitError(
                f"“{behind[0]['name']}” could not be rescored. {cause} The next label tries again."
            )
        rest(began)


def rest(began: float) -> None:
    """Sleep for a tenth of the wait so far, since asking again competes with the work."""
    time.sleep(min(_SHORTEST_REST + (time.monotonic() - began) / 10, _LONGEST_REST))


def finished_models(api: Transport, state: dict[str, Any], **wanted: str) -> list[Model]:
    """Those of an experiment's state that have vectors and the wanted fields."""
    fields = (wanted | {"state": "succeeded"}).items()
    return [Model(api, state["id"], each) for each in state["models"] if fields <= each.items()]
