"""An experiment's kinds of long work.

They name rows, not blobs, since a job has to use the labels as they are when it starts.
"""

from typing import Any, ClassVar

from tacit_engine.jobs import JobParams, Queue
from tacit_engine.model import Model
from tacit_engine.words.params import CorpusOptions, VectorFormat


class _Params(JobParams):
    queue: ClassVar[Queue] = "batch"

    def identity(self) -> None:
        return None

    def order(self) -> dict[str, Any]:
        """The job, as the queue stores it."""
        return {"kind": self.kind, "queue": self.queue, "params": self.model_dump(mode="json")}

    def order_in(self, experiment_id: str, only: str | None = None) -> dict[str, Any]:
        """A job after which the experiment advances, however the job ends."""
        sequel = AdvanceParams(experiment_id=experiment_id, only=only)
        return self.order() | {"sequel": sequel.order()}


class ReadCorpusParams(_Params):
    kind = "read_corpus"

    corpus_id: str
    options: CorpusOptions


class AdvanceParams(_Params):
    """Follows every change to an experiment, and queues whatever work is now due."""

    kind = "advance"
    queue = "interactive"

    experiment_id: str
    retry: bool = False
    """Whether to rescore even the models whose last rescoring failed."""
    only: str | None = None
    """The id of the one model to look at, when nothing else can have changed."""


class TrainParams(_Params):
    kind = "train"

    model_ids: tuple[str, ...]
    """Models that differ only in `retro`."""


class TrialParams(TrainParams):
    kind = "trial"


class ModelParams(_Params):
    model_id: str


class ImportVectorsParams(ModelParams):
    kind = "import_vectors"


class RescoreParams(ModelParams):
    kind = "rescore"


class EvaluateParams(ModelParams):
    kind = "evaluate"


class ExportVectorsParams(ModelParams):
    kind = "export_vectors"

    name: str
    format: VectorFormat


class AtlasParams(JobParams):
    kind = "atlas"
    queue = "batch"

    vocabulary: str
    vectors: str
    """Keys of blobs."""
    limit: int


class FinalEvaluation(Model):
    metrics: dict[str, float]
    triples_known: int
    """The held-out triples that were scored: those that the model has all three words of."""
    triples_total: int
