"""Where to look and what to try next. Only making a table of words changes anything."""

from typing import Annotated

from fastapi import APIRouter, Query

from tacit_api.advice import service
from tacit_api.advice.field import Field, entrant
from tacit_api.advice.schemas import (
    FrontQuery,
    ImportanceQuery,
    NewWordTable,
    PairProposals,
    PairQuery,
    RepeatQuery,
    SweepQuery,
    WordTableOut,
)
from tacit_api.dependencies import Me
from tacit_api.experiments import access
from tacit_api.queries.service import vectors_of
from tacit_api.schemas import Id, Name
from tacit_api.sweeps.schemas import SweepFile
from tacit_engine.words.advice.contenders import Contest, contest
from tacit_engine.words.advice.differences import MAX_WORDS, Differences, Listing, differences
from tacit_engine.words.advice.entrants import scored, trained_differently
from tacit_engine.words.advice.front import Front, pareto_front
from tacit_engine.words.advice.importance import Importance, importance
from tacit_store.tables.experiments import Experiment

router = APIRouter(tags=["advice"])


@router.get("/models/{model_id}/differences")
def get_differences(
    model_id: Id,
    other: Id,
    me: Me,
    count: Annotated[int, Query(ge=1, le=1000)] = 20,
    among: Annotated[int, Query(ge=100, le=MAX_WORDS)] = 10_000,
    listing: Listing | None = None,
) -> Differences:
    """Of the commonest words, those whose neighbours differ most for their frequency.

    By default it lists the `large` differences of models that were trained with different settings,
    and otherwise, where all may be noise, only the `unusual` ones.
    """
    own = access.finished_model(me, model_id)
    access.model_beside(me, me.find(Experiment, own.experiment_id), other)
    models = [entrant(each, {}) for each in (own, access.finished_model(me, other))]
    default: Listing = "large" if trained_differently(*models) else "unusual"
    first, second = (vectors_of(me, model.id) for model in models)
    return differences(first, second, among, count, listing or default)


@router.post("/experiments/{experiment_id}/pair-proposals")
def propose_pairs(experiment_id: Id, body: PairQuery, me: Me) -> PairProposals:
    """The pairs to label next. None has a word of a held-out label."""
    return service.propose_pairs(Field(me, experiment_id), body)


@router.post("/experiments/{experiment_id}/importance")
def get_importance(experiment_id: Id, body: ImportanceQuery, me: Me) -> Importance:
    """Which hyperparameters move a metric, and along what curves."""
    field = Field(me, experiment_id)
    return importance(field.among(body.models), field.metric(body.metric))


@router.post("/experiments/{experiment_id}/front")
def get_front(experiment_id: Id, body: FrontQuery, me: Me) -> Front:
    """The Pareto front of two metrics, among the healthy models."""
    field = Field(me, experiment_id)
    return pareto_front(field.among(body.models), field.metric(body.x), field.metric(body.y))


@router.get("/experiments/{experiment_id}/contenders")
def get_contenders(experiment_id: Id, me: Me, metric: Name = "score") -> Contest:
    """Intervals on a metric, and the models that cannot be told from the best.

    Hidden models take part, since the best was picked from among them too.
    """
    field = Field(me, experiment_id)
    models = scored(field.models, info := field.metric(metric))
    return contest(models, info, field.samples(models, metric))


@router.post("/experiments/{experiment_id}/sweep-proposals")
def propose_sweep(experiment_id: Id, body: SweepQuery, me: Me) -> SweepFile:
    """A search within the brushes that learns from the models so far. Post it to `sweeps`."""
    return service.propose_sweep(Field(me, experiment_id), body)


@router.post("/models/{model_id}/repeat-proposals")
def propose_repeats(model_id: Id, body: RepeatQuery, me: Me) -> SweepFile:
    """A sweep of the model's settings with new seeds. Post it to `sweeps`."""
    return service.propose_repeats(me, access.finished_model(me, model_id), body.seeds)


@router.post("/models/{model_id}/tables", status_code=202)
def create_word_table(model_id: Id, body: NewWordTable, me: Me) -> WordTableOut:
    """Copy the model's words into a table, with their vectors, frequencies and labels."""
    return service.add_word_table(me, access.finished_model(me, model_id), body)
