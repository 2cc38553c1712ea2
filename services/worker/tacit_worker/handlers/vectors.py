"""Import, rescore, evaluate and export one model."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from tacit_engine.errors import InputError
from tacit_engine.progress import portion
from tacit_engine.words.files.vector_export import write_vectors
from tacit_engine.words.files.vector_import import read_vectors
from tacit_engine.words.jobs import (
    EvaluateParams,
    ExportVectorsParams,
    FinalEvaluation,
    ImportVectorsParams,
    ModelParams,
    RescoreParams,
)
from tacit_engine.words.judge import StoredModel, existing
from tacit_engine.words.scoring.metrics import combined_scores, measure
from tacit_engine.words.scoring.triples import score_triples
from tacit_engine.words.vectors import WordVectors
from tacit_store.tables.datasets import Upload
from tacit_store.tables.experiments import WordModel
from tacit_worker.handlers.bench import Bench, load_model, saving
from tacit_worker.handlers.corpora import uploaded
from tacit_worker.work import LeasedWork, Outcome


def import_vectors(params: ImportVectorsParams, work: LeasedWork) -> Outcome:
    own = Upload.model_id == params.model_id
    vectors, notes = read_vectors(uploaded(work, own), portion(work.progress, 0, 0.8))
    work.progress(0.8, "Scoring")
    bench = Bench.of(load_model(params.model_id, work), work)
    columns = bench.scored(vectors, diverged=False, seconds=None) | {
        "vocabulary_blob": work.blobs.put_table(vectors.vocabulary.table),
        "vectors_blob": work.blobs.put_table(vectors.to_table()),
        "remarks": notes,
    }

    def save(db: Session) -> None:
        saving({params.model_id: columns}, was="queued")(db)
        db.execute(delete(Upload).where(own))

    return Outcome(save=save)


def rescore(params: RescoreParams, work: LeasedWork) -> Outcome:
    """Refit a model to the labels if need be, and measure it by every word set."""
    model, bench, vectors = _current(params, work)
    columns = bench.scored(vectors, model.health == "diverged", model.metrics.get("train_seconds"))
    if bench.judge.needs_refit(StoredModel.model_validate(model)):
        columns |= {
            "vectors_blob": work.blobs.put_table(vectors.to_table()),
            "fit": bench.judge.fit,
        }
    return Outcome(save=saving({model.id: columns}, was="succeeded"))


def evaluate(params: EvaluateParams, work: LeasedWork) -> Outcome:
    model, bench, vectors = _current(params, work)
    work.progress(0.3, "Scoring")
    measured = measure(vectors, bench.context, final=True).metrics
    triples = score_triples([vectors], bench.judge.held_out)
    (score,) = combined_scores(triples, [measured.get("accuracy")])
    seconds = model.metrics.get("train_seconds")
    metrics = {"score": score, "triples": triples.scores[0], **measured, "train_seconds": seconds}
    return Outcome(
        FinalEvaluation(
            metrics=existing(metrics), triples_known=triples.shared, triples_total=triples.total
        )
    )


def export_vectors(params: ExportVectorsParams, work: LeasedWork) -> Outcome:
    _, _, vectors = _current(params, work)
    with work.blobs.draft() as draft:
        write_vectors(vectors, params.format, draft, work.progress)
        return Outcome(blob=work.blobs.put(draft))


def _current(params: ModelParams, work: LeasedWork) -> tuple[WordModel, Bench, WordVectors]:
    """A model with its vectors under the labels as they are now."""
    model = load_model(params.model_id, work)
    if model.deleted:
        raise InputError(f"“{model.name}” has been deleted. Choose another model.")
    bench = Bench.of(model, work)
    return model, bench, bench.judge.vectors(StoredModel.model_validate(model))
