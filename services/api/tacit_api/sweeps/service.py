from sqlalchemy import func, select

from tacit_api.dependencies import Caller
from tacit_api.experiments import access
from tacit_api.experiments.state import metric_named
from tacit_api.models.service import cancel
from tacit_api.problems import conflict
from tacit_api.quotas.service import require_room
from tacit_api.sweeps.schemas import SweepEstimate, SweepFile
from tacit_engine.errors import InputError
from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.costs import check_sweep, cost_of
from tacit_engine.sweeps.plans import total_trials
from tacit_engine.words.judge import judge_of
from tacit_store.tables.experiments import Experiment, Sweep, SweepState, WordModel


def estimate(me: Caller, experiment: Experiment, wanted: SweepFile, slots: int) -> SweepEstimate:
    _check(me, experiment, wanted)
    cost = cost_of(access.corpus_of(me, experiment), wanted, slots)
    return SweepEstimate(**cost._asdict(), parallel=min(slots, cost.trainings))


def start(me: Caller, experiment: Experiment, wanted: SweepFile) -> Sweep:
    pretrained = _check(me, experiment, wanted)
    size = cost_of(access.corpus_of(me, experiment), wanted, slots=1).bytes
    require_room(me, experiment.project_id, size)
    sweep = add(me, experiment, wanted, pretrained)
    sweep.expected_bytes = size
    return sweep


def add(
    me: Caller, experiment: Experiment, wanted: SweepFile, pretrained: WordModel | None
) -> Sweep:
    planned = total_trials(wanted)
    access.changing(me, experiment.id)
    earlier = select(func.count(Sweep.id)).where(Sweep.experiment_id == experiment.id)
    sweep = Sweep(
        project_id=experiment.project_id,
        experiment_id=experiment.id,
        user_id=me.user_id,
        name=wanted.name or f"Sweep {me.db.scalars(earlier).one() + 1}",
        config=wanted.model_dump(mode="json", include=set(SweepConfig.model_fields)),
        pretrained=pretrained.reference if pretrained else None,
        planned=planned,
    )
    me.db.add(sweep)
    me.db.flush()
    return sweep


def move(me: Caller, sweep: Sweep, state: SweepState) -> Sweep:
    """Pause, resume or cancel. A sweep that has ended stays as it is."""
    access.changing(me, sweep.experiment_id)
    me.db.refresh(sweep)
    if sweep.state == "cancelled" and state == "running":
        raise conflict("This sweep was cancelled. Start a new one with the same configuration.")
    if sweep.state in ("running", "paused"):
        sweep.state = state
    if sweep.state == "cancelled":
        cancel(me, sweep.experiment_id, WordModel.sweep_id == sweep.id)
    return sweep


def _check(me: Caller, experiment: Experiment, wanted: SweepFile) -> WordModel | None:
    """Refuse a sweep that could not run, and find its pretrained model."""
    metric_named(experiment, wanted.objective)
    corpus = access.corpus_of(me, experiment)
    if wanted.strategy in ("bayes", "multiscale"):
        documents = corpus.documents["label"].null_count < len(corpus.documents)
        triples = bool(judge_of(me.blobs.table, experiment.lexicon_key, experiment.labels).triples)
        exists = {"accuracy": documents, "triples": triples, "score": documents or triples}
        if not exists.get(wanted.objective, True):
            raise InputError(
                f"No model can have a “{wanted.objective}” yet, so a {wanted.strategy} sweep has "
                "nothing to improve. Give a word a synonym and an antonym, choose another "
                "objective, or use a grid."
            )
    pretrained = access.pretrained_model(me, experiment, wanted.pretrained)
    check_sweep(corpus.vocabulary, wanted, pretrained.size if pretrained else None)
    return pretrained
