"""Which function handles which kind of job. Handlers are imported when first needed."""

from dataclasses import dataclass
from pkgutil import resolve_name

from tacit_engine import jobs
from tacit_engine.words import jobs as word_jobs
from tacit_store.tables import Json
from tacit_worker.work import Outcome, Work

PER_CORE = "trials"
"""The lane that has a single-threaded process for each core."""


@dataclass(frozen=True)
class Handler:
    params: type[jobs.JobParams]
    module: str
    """The module in `handlers` that has a function named for the kind of job."""
    lane: str | None = None
    """In embedded mode, a set of processes of its own, which start when they are needed."""

    def run(self, params: Json, work: Work) -> Outcome:
        function = resolve_name(f"tacit_worker.handlers.{self.module}:{self.params.kind}")
        outcome: Outcome = function(self.params.model_validate(params), work)
        return outcome

    def warm_up(self) -> None:
        """Import and compile ahead of the first job."""
        module = resolve_name(f"tacit_worker.handlers.{self.module}")
        if hasattr(module, "warm_up"):
            module.warm_up()


HANDLERS = {
    handler.params.kind: handler
    for handler in (
        Handler(jobs.IngestParams, "tables"),
        Handler(jobs.ProjectParams, "pictures"),
        Handler(jobs.EmbedParams, "pictures"),
        Handler(jobs.EvidenceParams, "evidence"),
        Handler(jobs.ExplainParams, "explanations"),
        Handler(jobs.ExportParams, "exports"),
        Handler(word_jobs.ReadCorpusParams, "corpora"),
        Handler(word_jobs.ImportVectorsParams, "vectors"),
        Handler(word_jobs.ExportVectorsParams, "vectors"),
        Handler(word_jobs.EvaluateParams, "vectors"),
        Handler(word_jobs.AdvanceParams, "experiments", lane="planning"),
        Handler(word_jobs.TrialParams, "trainings", lane=PER_CORE),
        Handler(word_jobs.RescoreParams, "vectors", lane=PER_CORE),
        Handler(word_jobs.TrainParams, "trainings", lane="training"),
        Handler(word_jobs.AtlasParams, "atlases", lane="atlases"),
    )
}
