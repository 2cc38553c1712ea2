"""Train word2vec, and score each model that comes of it."""

from dataclasses import replace
from functools import cache, partial
from importlib import import_module

from threadpoolctl import threadpool_limits

from tacit_engine.devices import CPU, Device, find_device, persevere
from tacit_engine.errors import InputError
from tacit_engine.progress import portion
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.jobs import TrainParams, TrialParams
from tacit_engine.words.judge import StoredModel
from tacit_engine.words.shelf import shelf_of
from tacit_engine.words.training import trainer, warmup
from tacit_engine.words.vectors import WordVectors
from tacit_store.tables.base import Json
from tacit_store.tables.experiments import WordModel
from tacit_worker.handlers.bench import Bench, load_model, saving
from tacit_worker.work import LeasedWork, Outcome

_TRAINED = 0.9
"""The progress at which scoring starts."""


@cache
def warm_up(device: Device = CPU) -> None:
    warmup.warm_up(device)
    import_module("sklearn.linear_model")


def trial(params: TrialParams, work: LeasedWork) -> Outcome:
    warm_up()  # Only libraries that have been loaded can be limited.
    # Never undone: the lane is single-threaded, and other trials may be running in this process.
    threadpool_limits(1)
    return _train(_models(params, work), _offered(work), work)


def train(params: TrainParams, work: LeasedWork) -> Outcome:
    models = _models(params, work)
    # Whoever asks for one thread wants a repeatable model, which only the CPU makes.
    return _train(models, CPU if models[0].threads == 1 else _offered(work), work)


def _models(params: TrainParams, work: LeasedWork) -> list[WordModel]:
    return [load_model(model_id, work) for model_id in params.model_ids]


def _offered(work: LeasedWork) -> Device:
    """Without Triton, a GPU could only score, which is not worth loading torch for each core."""
    return find_device(work.device, triton=True) if work.triton else CPU


def _train(models: list[WordModel], offered: Device, work: LeasedWork) -> Outcome:
    first, cores = models[0], work.store.settings.cores
    threads = min(first.threads or cores, cores)
    hyper = Hyperparameters.model_validate(first.hyperparameters)
    corpus, pretrained = Bench.of(first, work).context.corpus, _pretrained(first, work)

    def attempt(device: Device) -> trainer.Training:
        warm_up(device)  # Loading kernels must not count as training time.
        progress = portion(work.progress, 0, _TRAINED)
        return trainer.train(corpus, hyper, pretrained, threads, progress, work.report, device)

    training = persevere(offered, attempt)
    made = {"threads": threads, "device": training.device.label, "remarks": training.device.notes}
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
        scored = persevere(training.device, partial(_scored, bench, vectors, training))
        columns[model.id] = stored | scored | made
    return Outcome(save=saving(columns, was="queued"))


def _scored(bench: Bench, vectors: WordVectors, training: trainer.Training, device: Device) -> Json:
    if device.is_gpu:
        from tacit_engine.words.scoring.torch_products import TorchProducts

        bench = replace(bench, context=bench.context.using(TorchProducts(device)))
    return bench.scored(vectors, training.diverged, training.seconds)


def _pretrained(model: WordModel, work: LeasedWork) -> WordVectors | None:
    if model.pretrained is None:
        return None
    with work.store.transaction() as db:
        source = db.get(WordModel, model.pretrained["id"])
    if source is None or source.deleted or source.project_id != model.project_id:
        name = model.pretrained["name"]
        raise InputError(f"The pretrained model “{name}” has been deleted. Choose another.")
    # Retrofitting that had been trained in could never be undone for a pair that is scored later.
    keys = StoredModel.model_validate(source)
    return shelf_of(work.blobs.table).vectors(keys.vocabulary_blob, keys.trained_blob)
