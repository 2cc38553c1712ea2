from sqlalchemy import ColumnElement, select, update
from sqlalchemy import delete as delete_rows

from tacit_api.dependencies import Caller
from tacit_api.experiments import access
from tacit_api.models.schemas import NewModel
from tacit_api.quotas.service import require_room
from tacit_api.uploads.schemas import FromUploads
from tacit_api.uploads.service import keep, staged
from tacit_engine.errors import InputError
from tacit_engine.sweeps.declarations import declared, hyperparameters
from tacit_engine.words.jobs import (
    AtlasParams,
    ExportVectorsParams,
    ImportVectorsParams,
    ModelParams,
    TrainParams,
)
from tacit_engine.words.training.checks import check_trainable, vocabulary_size
from tacit_store import experiments, queue
from tacit_store.tables.datasets import Upload
from tacit_store.tables.experiments import Experiment, WordModel
from tacit_store.tables.jobs import Job


def train(me: Caller, experiment: Experiment, wanted: NewModel) -> WordModel:
    values = {declared(name).name: value for name, value in wanted.hyperparameters.items()}
    pretrained_id = wanted.pretrained
    if wanted.variation_of:
        original = access.model_beside(me, experiment, wanted.variation_of)
        if original.hyperparameters is None:
            raise InputError(
                f"“{original.name}” was imported, so it has no settings to vary. Use it as the "
                "pretrained model instead."
            )
        values = original.hyperparameters | values
        if original.pretrained and "pretrained" not in wanted.model_fields_set:
            pretrained_id = original.pretrained["id"]
    hyper = hyperparameters(values)
    pretrained = access.pretrained_model(me, experiment, pretrained_id)
    vocabulary = access.corpus_of(me, experiment).vocabulary
    check_trainable(vocabulary, hyper, pretrained.size if pretrained else None)
    size = 4 * hyper.size * vocabulary_size(vocabulary, hyper.min_count) * (2 if hyper.retro else 1)
    require_room(me, experiment.project_id, size)

    model = experiments.add_model(
        me.db,
        experiments.lock(me.db, experiment.id),
        wanted.name,
        hyperparameters=hyper.model_dump(),
        pretrained=pretrained.reference if pretrained else None,
        threads=wanted.threads,
        expected_bytes=size,
        vocabulary_blob=experiment.corpus.vocabulary_blob,
    )
    order = TrainParams(model_ids=(model.id,)).order_in(experiment.id)
    model.job = experiments.submit(me.db, experiment, me.user_id, order)
    return model


def import_files(me: Caller, experiment: Experiment, wanted: FromUploads) -> WordModel:
    access.corpus_of(me, experiment)
    files = staged(me, experiment.project_id, wanted.uploads)
    name = wanted.name or files[0].name
    model = experiments.add_model(me.db, experiments.lock(me.db, experiment.id), name)
    keep(me, files, model_id=model.id)
    order = ImportVectorsParams(model_id=model.id).order_in(experiment.id)
    model.job = experiments.submit(me.db, experiment, me.user_id, order)
    return model


def cancel(me: Caller, experiment_id: str, which: ColumnElement[bool]) -> None:
    """Stop unfinished models. A job goes on if other `retro` variants are waiting for it."""
    access.changing(me, experiment_id)
    pending = select(WordModel.id, WordModel.job_id).filter_by(
        experiment_id=experiment_id, state="queued"
    )
    stopped = dict(me.db.execute(pending.where(which)).all())
    needed = {job_id for model_id, job_id in me.db.execute(pending) if model_id not in stopped}
    # Jobs before models, which is the order in which a finishing worker locks them.
    queue.cancel(me.db, Job.id.in_(set(stopped.values()) - needed))
    unfinished = update(WordModel).filter_by(state="queued").where(WordModel.id.in_(stopped))
    me.db.execute(unfinished.values(state="cancelled"))


def delete(me: Caller, model: WordModel) -> None:
    cancel(me, model.experiment_id, WordModel.id == model.id)
    _forget_files(me, model)
    emptied = dict.fromkeys(["vocabulary_blob", "vectors_blob", "base_blob"])
    me.db.execute(
        update(WordModel).filter_by(id=model.id).values(deleted=True, notes="", **emptied)
    )
    me.db.execute(delete_rows(Upload).filter_by(model_id=model.id))


def _forget_files(me: Caller, model: WordModel) -> None:
    """Exports and atlases are jobs' results, which would outlast the model."""
    made = select(Job.id, Job.params).where(
        Job.project_id == model.project_id,
        Job.kind.in_((ExportVectorsParams.kind, AtlasParams.kind)),
    )
    own = [
        job_id
        for job_id, params in me.db.execute(made)
        if params.get("model_id") == model.id or params.get("vectors", "") == model.vectors_blob
    ]
    me.db.execute(delete_rows(Job).where(Job.id.in_(own)))


def start(me: Caller, model: WordModel, params: ModelParams) -> Job:
    """Start a job that only reads the model."""
    experiment = me.find(Experiment, model.experiment_id)
    return experiments.submit(me.db, experiment, me.user_id, params.order())
