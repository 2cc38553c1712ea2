"""Train word2vec, and score each model that comes of it."""

from functools import cache
from importlib import import_module

from threadpoolctl import threadpool_limits

from tacit_engine.errors import InputError
from tacit_engine.progress import portion
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.jobs import TrainParams, TrialParams
from tacit_engine.words.judge import StoredModel
from tacit_engine.words.shelf import shelf_of
from tacit_engine.words.training import trainer, warmup
from tacit_engine.words.vectors import WordVectors
from tacit_store.settings import usable_cores
from tacit_store.tables.base import Json
from tacit_store.tables.experiments import WordModel
from tacit_worker.handlers.bench import Bench, load_model, saving
from tacit_worker.work import LeasedWork, Outcome

_TRAINED = 0.9
"""The progress at which scoring starts."""


@cache
def warm_up() -> None:
    warmup.warm_up()
    import_module("sklearn.linear_model")


def trial(params: TrialParams, work: LeasedWork) -> Outcome:
    warm_up()  # Only libraries that have been loaded can be limited.
    with threadpool_limits(1):
        return train(params, work)


def train(params: TrainParams, work: LeasedWork) -> Outcome:
    warm_up()  # Loading kernels must not count as training time.
    models = [load_model(model_id, work) for model_id in params.model_ids]
    first = models[0]
    threads = min(first.threads or usable_cores(), usable_cores())
    training = trainer.train(
        Bench.of(first, work).context.corpus,
        Hyperparameters.model_validate(first.hyperparameters),
        _pretrained(first, work),
        threads,
        portion(work.progress, 0, _TRAINED),
        work.report,
    )
    bench = Bench.of(first, work)  # The labels may have changed during a long training.
    base = work.blobs.put_table(training.vectors.to_table())
    columns: dict[str, Json] = {}
    for done, model in enumerate(models):
        work.progress(_TRAINED + (1 - _TRAINED) * done / len(models), "Scoring")
        vectors = bench.judge.retrofitted(training.vectors, model.retro)
        stored: Json = {"vectors_blob": base}
        if model.retro:
            fitted = work.blobs.put_table(vectors.to_table())
            stored = {"vectors_blob": fitted, "base_blob": base, "fit": bench.judge.fit}
        scored = bench.scored(vectors, training.diverged, training.seconds)
        columns[model.id] = stored | scored | {"threads": threads}
    return Outcome(save=saving(columns, was="queued"))


def _pretrained(model: WordModel, work: LeasedWork) -> WordVectors | None:
    if model.pretrained is None:
        return None
    with work.store.transaction() as db:
        source = db.get(WordModel, model.pretrained["id"])
    if source is None or source.deleted:
        name = model.pretrained["name"]
        raise InputError(f"The pretrained model “{name}” has been deleted. Choose another.")
    # Retrofitting that had been trained in could never be undone for a pair that is scored later.
    keys = StoredModel.model_validate(source)
    return shelf_of(work.blobs.table).vectors(keys.vocabulary_blob, keys.trained_blob)
