from sqlalchemy import select

from tacit_api.dependencies import Caller
from tacit_api.experiments.access import changing
from tacit_api.experiments.state import metrics_of
from tacit_api.problems import conflict
from tacit_api.uploads.service import word_list
from tacit_api.word_lists.schemas import NewWordSet
from tacit_engine.words.files.lexicon import read_lexicon
from tacit_engine.words.files.word_tests import read_word_test
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.scoring.metrics import describe_metrics
from tacit_store.tables.experiments import Experiment, WordModel, WordSet

MAX_WORD_SETS = 20
_OTHER_COLUMNS = {*Hyperparameters.model_fields, "id", "name", "state", "health"}
"""Metrics share a table of models with these."""


def add_word_set(me: Caller, experiment: Experiment, wanted: NewWordSet) -> WordSet:
    file_name, content = word_list(me, experiment.project_id, wanted.upload)
    kind, table = read_word_test(content)
    name = wanted.name or file_name.partition(".")[0] or kind
    blob = me.blobs.put_table(table)

    changing(me, experiment.id)
    if len(experiment.word_sets) >= MAX_WORD_SETS:
        raise conflict(f"An experiment can have {MAX_WORD_SETS} word sets. Delete one first.")
    taken = _OTHER_COLUMNS | {info.name for info in metrics_of(experiment)}
    if clashes := taken.intersection(_metric_names(name)):
        raise conflict(f"The name “{min(clashes)}” is in use. Give this word set another.")
    word_set = WordSet(
        project_id=experiment.project_id,
        experiment_id=experiment.id,
        name=name,
        kind=kind,
        items=len(table),
        blob=blob,
    )
    me.db.add(word_set)
    me.db.flush()
    return word_set


def delete_word_set(me: Caller, word_set: WordSet) -> None:
    changing(me, word_set.experiment_id)
    # A later set of the same name must not inherit these scores.
    gone = _metric_names(word_set.name)
    for model in me.db.scalars(select(WordModel).filter_by(experiment_id=word_set.experiment_id)):
        model.metrics = {name: value for name, value in model.metrics.items() if name not in gone}
    me.db.delete(word_set)


def use_lexicon(me: Caller, experiment: Experiment, upload_id: str) -> None:
    name, content = word_list(me, experiment.project_id, upload_id)
    blob = me.blobs.put_table(read_lexicon(content))
    changing(me, experiment.id)
    experiment.lexicon, experiment.lexicon_name, experiment.lexicon_blob = "uploaded", name, blob


def _metric_names(word_set: str) -> list[str]:
    described = describe_metrics({word_set: "similarity"})
    return [info.name for info in described[len(describe_metrics()) :]]
