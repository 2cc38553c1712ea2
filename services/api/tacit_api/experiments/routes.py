from fastapi import APIRouter

from tacit_api.dependencies import Me
from tacit_api.experiments import service, state
from tacit_api.experiments.schemas import (
    ExperimentEdit,
    ExperimentOut,
    ExperimentSummary,
    NewExperiment,
)
from tacit_api.schemas import Id
from tacit_store.tables.datasets import Corpus
from tacit_store.tables.experiments import Experiment
from tacit_store.tables.people import Project

router = APIRouter(tags=["experiments"])


@router.post("/corpora/{corpus_id}/experiments", status_code=201)
def create_experiment(corpus_id: Id, body: NewExperiment, me: Me) -> ExperimentOut:
    corpus = me.find(Corpus, corpus_id, "editor")
    return state.of_experiment(me, service.create(me, corpus, body.name))


@router.get("/projects/{project_id}/experiments")
def list_experiments(project_id: Id, me: Me) -> list[ExperimentSummary]:
    """A project's experiments, most recently changed first."""
    experiments = me.select(Experiment).filter_by(project_id=me.find(Project, project_id).id)
    found = me.db.scalars(experiments.order_by(Experiment.updated_at.desc()))
    return [ExperimentSummary.model_validate(experiment) for experiment in found]


@router.get("/experiments/{experiment_id}")
def get_experiment(experiment_id: Id, me: Me) -> ExperimentOut:
    """Models, sweeps and labels, with every model scored on the labels as they are now."""
    return state.of_experiment(me, me.find(Experiment, experiment_id))


@router.patch("/experiments/{experiment_id}")
def change_experiment(experiment_id: Id, edit: ExperimentEdit, me: Me) -> ExperimentSummary:
    """Rename an experiment, or choose its lexicon."""
    experiment = me.find(Experiment, experiment_id, "editor")
    service.change(me, experiment, edit)
    return ExperimentSummary.model_validate(experiment)


@router.delete("/experiments/{experiment_id}", status_code=204)
def delete_experiment(experiment_id: Id, me: Me) -> None:
    """Delete an experiment with its models and labels, and stop its work."""
    me.db.delete(me.find(Experiment, experiment_id, "editor"))
