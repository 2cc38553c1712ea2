"""Which function handles which kind of job."""

from tacit_engine import jobs
from tacit_engine.suggestions import jobs as questions
from tacit_engine.words import jobs as word_jobs
from tacit_worker.handler import PER_CORE, Handler

HANDLERS = {
    handler.params.kind: handler
    for handler in (
        Handler(jobs.IngestParams, "tables"),
        Handler(jobs.ProjectParams, "pictures"),
        Handler(jobs.SketchParams, "pictures"),
        Handler(jobs.EmbedParams, "pictures"),
        Handler(jobs.EvidenceParams, "evidence"),
        Handler(jobs.ExplainParams, "explanations"),
        Handler(jobs.ExportParams, "exports"),
        Handler(questions.SplitsParams, "suggestions"),
        Handler(questions.CounterexamplesParams, "suggestions"),
        Handler(questions.ClustersParams, "suggestions"),
        Handler(questions.TrustParams, "suggestions"),
        Handler(
            word_jobs.ReadCorpusParams,
            "corpora",
            leads_to=(word_jobs.AdvanceParams, word_jobs.TrialParams),
        ),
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
