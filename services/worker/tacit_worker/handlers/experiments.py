"""Queue whatever work an experiment is due. It follows every change, and every job on a model.

It decides from the stored rows alone, under the experiment's lock, so running it twice, late or
after a restart does no harm.
"""

from functools import partial
from importlib import import_module

from sqlalchemy import select
from sqlalchemy.orm import Session

from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.samplers import next_trainings
from tacit_engine.sweeps.trials import Trial
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.jobs import AdvanceParams, RescoreParams, TrialParams
from tacit_engine.words.judge import Judge, StoredModel, judge_of
from tacit_engine.words.scoring.metrics import describe_metrics
from tacit_store import experiments, workers
from tacit_store.tables.experiments import Experiment, Sweep, WordModel
from tacit_store.tables.jobs import UNFINISHED, Job
from tacit_worker.work import LeasedWork, Outcome


def advance(params: AdvanceParams, work: LeasedWork) -> Outcome:
    with work.store.transaction() as db:
        configs = db.scalars(select(Sweep.config).filter_by(experiment_id=params.experiment_id))
        strategies = {config["strategy"] for config in configs}
    if "bayes" in strategies:
        import_module("tacit_engine.sweeps.bayes")  # Too slow to do while others wait.
    return Outcome(save=partial(_advance, params, work))


def _advance(params: AdvanceParams, work: LeasedWork, db: Session) -> None:
    experiment = experiments.lock(db, params.experiment_id)
    if experiment.corpus.data_blob is None:
        return
    own = select(WordModel).filter_by(experiment_id=experiment.id).order_by(WordModel.number)
    models = list(db.scalars(own.filter_by(id=params.only) if params.only else own))
    for model in models:
        if model.state == "queued" and model.job and model.job.state in ("failed", "cancelled"):
            model.state, model.error = model.job.state, model.job.error

    judge = judge_of(work.blobs.table, experiment.lexicon_key, experiment.labels)
    user_id = db.get_one(Job, work.lease.job_id).user_id
    for model in models:
        if _due_for_rescoring(model, experiment, judge, params.retry):
            order = RescoreParams(model_id=model.id).order_in(experiment.id, only=model.id)
            model.job = experiments.submit(db, experiment, user_id, order)
    if params.only:
        return

    slots = workers.sweep_slots(db, work.store.settings)
    running = select(Sweep).filter_by(experiment_id=experiment.id, state="running")
    for sweep in db.scalars(running.order_by(Sweep.created_at)).all():
        _continue(db, experiment, sweep, models, judge, slots)


def _due_for_rescoring(model: WordModel, experiment: Experiment, judge: Judge, retry: bool) -> bool:
    if not model.has_vectors:
        return False
    last = model.job.state if model.job else "succeeded"
    if last in UNFINISHED or (last != "succeeded" and not retry):
        return False
    return model.lacks(experiment.word_sets) or judge.needs_refit(StoredModel.model_validate(model))


def _continue(
    db: Session,
    experiment: Experiment,
    sweep: Sweep,
    models: list[WordModel],
    judge: Judge,
    slots: int,
) -> None:
    config = SweepConfig.model_validate(sweep.config)
    own = [model for model in models if model.sweep_id == sweep.id]
    adapts = config.strategy in ("bayes", "multiscale")
    merits = _merits(models, judge, config.objective) if adapts else {}
    trials = [_trial(model, merits) for model in own]
    earlier = [_trial(model, merits) for model in models if _informs(model, sweep)]
    under_way = {model.job_id for model in own if model.state == "queued"}
    trainings = next_trainings(config, trials, slots - len(under_way), earlier)
    if not trainings and not under_way:
        sweep.state = "finished"
    for variants in trainings:
        added = [
            experiments.add_model(
                db,
                experiment,
                sweep_id=sweep.id,
                hyperparameters=variant.model_dump(),
                pretrained=sweep.pretrained,
                threads=1,
                vocabulary_blob=experiment.corpus.vocabulary_blob,
            )
            for variant in variants
        ]
        order = TrialParams(model_ids=tuple(model.id for model in added)).order_in(experiment.id)
        job = experiments.submit(db, experiment, sweep.user_id, order)
        for model in added:
            model.job = job


def _trial(model: WordModel, merits: dict[str, float]) -> Trial:
    return Trial(
        hyperparameters=Hyperparameters.model_validate(model.hyperparameters),
        state="pending" if model.state == "queued" else "done" if model.has_vectors else "failed",
        value=merits.get(model.id),
    )


def _informs(model: WordModel, sweep: Sweep) -> bool:
    """Whether a model from outside a sweep is trained as the sweep's own are."""
    return (
        model.sweep_id != sweep.id
        and model.hyperparameters is not None
        and (model.has_vectors or model.state == "queued")
        and (model.pretrained or {}).get("id") == (sweep.pretrained or {}).get("id")
    )


def _merits(models: list[WordModel], judge: Judge, objective: str) -> dict[str, float]:
    """By id, what to maximise. Unhealthy models have none, since they can score well on junk."""
    finished = [model for model in models if model.has_vectors]
    stored = [StoredModel.model_validate(model) for model in finished]
    standings = judge.standings(stored, [model.metrics for model in finished])
    costs = {info.name for info in describe_metrics() if not info.higher_is_better}
    return {
        model.id: -metrics[objective] if objective in costs else metrics[objective]
        for model, metrics in zip(finished, standings.metrics, strict=True)
        if model.health == "ok" and objective in metrics
    }
