from tacit_api.corpora.service import require_read
from tacit_api.dependencies import Caller
from tacit_api.experiments.access import changing
from tacit_api.experiments.schemas import ExperimentEdit
from tacit_engine.errors import InputError
from tacit_store.tables.datasets import Corpus
from tacit_store.tables.experiments import Experiment


def create(me: Caller, corpus: Corpus, name: str | None) -> Experiment:
    return add(me, require_read(corpus), name)


def add(me: Caller, corpus: Corpus, name: str | None) -> Experiment:
    experiment = Experiment(project_id=corpus.project_id, corpus=corpus, name=name or corpus.name)
    me.db.add(experiment)
    me.db.flush()
    return experiment


def change(me: Caller, experiment: Experiment, edit: ExperimentEdit) -> None:
    if edit.lexicon == "uploaded" and experiment.lexicon_blob is None:
        raise InputError("This experiment has no uploaded lexicon. Upload one first.")
    if edit.lexicon:
        changing(me, experiment.id).lexicon = edit.lexicon
    experiment.name = edit.name or experiment.name
