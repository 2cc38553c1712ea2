"""How the other resources reach an experiment's models and tables."""

from fastapi import HTTPException

from tacit_api.corpora.service import require_read
from tacit_api.dependencies import Caller
from tacit_api.problems import conflict
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.jobs import AdvanceParams
from tacit_engine.words.shelf import shelf_of
from tacit_store import experiments
from tacit_store.tables.experiments import Experiment, WordModel
from tacit_store.tables.people import Role

_GONE = "There is no such model. It may have been deleted."


def changing(me: Caller, experiment_id: str) -> Experiment:
    """Lock an experiment that the caller may edit, and have a worker follow the change up."""
    experiment = experiments.lock(me.db, experiment_id)
    order = AdvanceParams(experiment_id=experiment.id, retry=True).order()
    experiments.submit(me.db, experiment, me.user_id, order)
    return experiment


def corpus_of(me: Caller, experiment: Experiment) -> Corpus:
    return shelf_of(me.blobs.table).corpus(require_read(experiment.corpus).keys)


def find_model(me: Caller, model_id: str, role: Role = "viewer") -> WordModel:
    model = me.find(WordModel, model_id, role)
    if model.deleted:
        raise HTTPException(404, _GONE)
    return model


def finished_model(me: Caller, model_id: str) -> WordModel:
    model = find_model(me, model_id)
    if not model.has_vectors:
        remedy = "Wait for it to finish." if model.state == "queued" else "Choose another model."
        raise conflict(f"“{model.name}” has no vectors. {remedy}")
    return model


def model_beside(me: Caller, experiment: Experiment, model_id: str) -> WordModel:
    """A model that a request about an experiment refers to."""
    model = find_model(me, model_id)
    if model.project_id != experiment.project_id:
        raise conflict(f"“{model.name}” is in another project. Export it, and import it here.")
    return model


def pretrained_model(me: Caller, experiment: Experiment, model_id: str | None) -> WordModel | None:
    return finished_model(me, model_beside(me, experiment, model_id).id) if model_id else None
