"""An experiment as its users see it. Scores that depend on the labels are computed here."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from sqlalchemy import select

from tacit_api.dependencies import Caller
from tacit_api.experiments.schemas import ExperimentOut, ExperimentSummary, TripleCounts
from tacit_api.labels.schemas import LabelOut
from tacit_api.models.schemas import ModelOut, ModelProgress
from tacit_api.sweeps.schemas import SweepFile, SweepOut
from tacit_api.word_lists.schemas import WordSetOut
from tacit_engine.errors import InputError
from tacit_engine.wording import listed
from tacit_engine.words.judge import StoredModel, judge_of
from tacit_engine.words.scoring.health import MESSAGES, Health
from tacit_engine.words.scoring.metrics import MetricInfo, describe_metrics
from tacit_store.tables.base import Json
from tacit_store.tables.experiments import Experiment, Sweep, WordModel
from tacit_store.tables.jobs import UNFINISHED, Job, JobState

_AS_STORED = (
    *("id", "number", "name", "notes", "starred", "hidden", "created_at", "sweep_id"),
    *("pretrained", "threads", "device", "job_id", "n_words", "health"),
)
_UNFITTED = (
    "It starts from the pretrained model as that was before retrofitting, so that no scored pair "
    "can leak in. Set retro to retrofit it again."
)


def of_experiment(me: Caller, experiment: Experiment) -> ExperimentOut:
    # This is read first: if nothing is unfinished now, all that is read later is final.
    unfinished = select(Job.id).filter_by(experiment_id=experiment.id)
    busy = me.db.scalar(unfinished.where(Job.state.in_(UNFINISHED)).limit(1)) is not None
    own = select(Sweep).filter_by(experiment_id=experiment.id).order_by(Sweep.created_at)
    sweeps = me.db.scalars(own).all()
    models = _models(me, experiment)
    described, triples = _compared(me, experiment, models)
    return ExperimentOut(
        **ExperimentSummary.model_validate(experiment).model_dump(exclude={"corpus_id"}),
        dataset_id=experiment.dataset_id,
        busy=busy,
        corpus_name=experiment.corpus.name,
        opening_query=next((label.anchor for label in experiment.labels), None),
        models=described,
        sweeps=[_sweep(sweep, (m for m in models if m.sweep_id == sweep.id)) for sweep in sweeps],
        labels=[LabelOut.model_validate(label) for label in experiment.labels],
        triples=triples,
        metrics=metrics_of(experiment),
        word_sets=[WordSetOut.model_validate(each) for each in experiment.word_sets],
    )


def of_model(me: Caller, model: WordModel) -> ModelOut:
    experiment = me.find(Experiment, model.experiment_id)
    described, _ = _compared(me, experiment, _models(me, experiment))
    return next(each for each in described if each.id == model.id)


def of_sweep(me: Caller, sweep: Sweep) -> SweepOut:
    return _sweep(sweep, me.db.scalars(select(WordModel).filter_by(sweep_id=sweep.id)))


def metrics_of(experiment: Experiment) -> list[MetricInfo]:
    return describe_metrics({each.name: each.kind for each in experiment.word_sets})


def metric_named(experiment: Experiment, name: str) -> MetricInfo:
    known = {info.name: info for info in metrics_of(experiment)}
    if name not in known:
        choices = listed(list(known), "or", at_most=len(known))
        raise InputError(f"There is no metric “{name}”. Choose {choices}.")
    return known[name]


def _models(me: Caller, experiment: Experiment) -> list[WordModel]:
    own = select(WordModel).filter_by(experiment_id=experiment.id).order_by(WordModel.number)
    return list(me.db.scalars(own))


def _compared(
    me: Caller, experiment: Experiment, models: list[WordModel]
) -> tuple[list[ModelOut], TripleCounts]:
    judge = judge_of(me.blobs.table, experiment.lexicon_key, experiment.labels)
    finished = [model for model in models if model.has_vectors]
    stored = [StoredModel.model_validate(model) for model in finished]
    metrics, triples = judge.standings(stored, [model.metrics for model in finished])
    names = [info.name for info in metrics_of(experiment)]
    scored: dict[str, Json] = {
        model.id: {
            "metrics": {name: values[name] for name in names if name in values},
            "triples_known": known,
            "provisional": (refitting := judge.needs_refit(keys)),
            "rescoring": refitting or model.lacks(experiment.word_sets),
        }
        for model, keys, values, known in zip(finished, stored, metrics, triples.known, strict=True)
    }
    unscored = {"metrics": {}, "triples_known": 0, "provisional": False, "rescoring": False}
    described = [
        ModelOut.model_validate(_facts(model) | scored.get(model.id, unscored))
        for model in models
        if not model.deleted
    ]
    counts = TripleCounts(shared=triples.shared, total=triples.total, held_out=len(judge.held_out))
    return described, counts


def _facts(model: WordModel) -> Json:
    """What can be said of a model without the labels."""
    state, job, imported = _state(model), model.job, model.hyperparameters is None
    settings = dict(model.hyperparameters or ({"size": model.size} if model.size else {}))
    if model.pretrained is None:
        settings.pop("lockf", None)
    illness = [] if model.health in (None, "ok") else [MESSAGES[cast(Health, model.health)]]
    origin = [_UNFITTED] if model.pretrained and model.pretrained["retrofitted"] else []
    return {name: getattr(model, name) for name in _AS_STORED} | {
        "imported": imported,
        "hyperparameters": settings,
        "repeatable": None
        if model.threads is None
        else (model.threads, model.device) == (1, "cpu"),
        "state": state,
        "progress": _progress(job) if job and state in UNFINISHED else None,
        "error": model.error or (job.error if job and state != "cancelled" else None),
        "remarks": illness + origin + model.remarks,
    }


def _state(model: WordModel) -> JobState:
    return model.job.state if model.state == "queued" and model.job else model.state


def _progress(job: Job) -> ModelProgress:
    status = job.status if job.state == "running" else None
    return ModelProgress.model_validate(
        {"fraction": job.progress, "stage": job.stage, "training": status}
    )


def _sweep(sweep: Sweep, trials: Iterable[WordModel]) -> SweepOut:
    states = Counter(map(_state, trials))
    origin: Json = {"name": sweep.name, "experiment": sweep.experiment_id}
    origin["pretrained"] = sweep.pretrained["id"] if sweep.pretrained else None
    return SweepOut.model_validate(
        {name: getattr(sweep, name) for name in ("id", "name", "created_at", "state", "planned")}
        | {
            "config": SweepFile.model_validate(sweep.config | origin),
            "pending": states["queued"] + states["running"],
            "succeeded": states["succeeded"],
            "failed": states["failed"] + states["cancelled"],
        }
    )
