from io import BytesIO

import pyarrow.parquet

from tacit_api.advice.field import Field
from tacit_api.advice.schemas import (
    NewWordTable,
    PairProposals,
    PairQuery,
    ProposedPair,
    SweepQuery,
    WordTableOut,
)
from tacit_api.dependencies import Caller
from tacit_api.experiments import access
from tacit_api.experiments.state import metrics_of
from tacit_api.problems import conflict
from tacit_api.queries.service import vectors_of
from tacit_api.schemas import LONGEST_NAME
from tacit_api.studies.schemas import NewStudy
from tacit_api.sweeps.schemas import SweepFile
from tacit_api.tables.service import add_table, data_of
from tacit_api.uploads.service import put_bytes
from tacit_engine.sweeps.declarations import declared
from tacit_engine.tables.columns import column_type
from tacit_engine.tables.params import ReadOptions
from tacit_engine.wording import counted
from tacit_engine.words.advice.entrants import leading
from tacit_engine.words.advice.follow_ups import FollowUp, more_within, other_seeds
from tacit_engine.words.advice.pairs import LEADERS, disputed
from tacit_engine.words.judge import pairs_of
from tacit_engine.words.word_table import VECTOR, word_table
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.experiments import Experiment, WordModel


def propose_pairs(field: Field, wanted: PairQuery) -> PairProposals:
    shown = [model for model in field.models if model.healthy and model.id not in field.hidden]
    leaders = leading(shown, field.metric("score"), LEADERS)
    if len(leaders) < 2:
        summary = "It takes two healthy models with different settings to disagree. Train another."
        return PairProposals(pairs=[], leaders=[], summary=summary)
    found = disputed(
        [field.vectors(leader) for leader in leaders],
        pairs_of(field.experiment.labels),
        [(pair.anchor, pair.word) for pair in wanted.skipped],
        wanted.count,
    )
    return PairProposals(
        pairs=[ProposedPair.model_validate(pair) for pair in found],
        leaders=[leader.id for leader in leaders],
        summary=f"The {len(leaders)} leading models disagree most on {counted(len(found), 'pair')}."
        if found
        else f"The {len(leaders)} leading models have no disagreement that a label would settle.",
    )


def propose_sweep(field: Field, wanted: SweepQuery) -> SweepFile:
    for name in wanted.brushes.keys() - {info.name for info in metrics_of(field.experiment)}:
        declared(name)
    objective = field.metric(wanted.objective)
    follow_up = more_within(field.models + field.coming, wanted.brushes, objective, wanted.trials)
    return _sweep_file(follow_up, f"{follow_up.config.trials} more")


def propose_repeats(me: Caller, model: WordModel, seeds: int) -> SweepFile:
    field = Field(me, model.experiment_id)
    (own,) = field.among([model.id])
    return _sweep_file(
        other_seeds(own, field.models + field.coming, seeds), f"Seeds of {model.name}"
    )


def add_word_table(me: Caller, model: WordModel, wanted: NewWordTable) -> WordTableOut:
    experiment = me.find(Experiment, model.experiment_id, "editor")
    lexicon = me.find(Dataset, wanted.lexicon) if wanted.lexicon else None
    if lexicon and lexicon.project_id != model.project_id:
        raise conflict(f"“{lexicon.name}” is in another project. Upload it to this one.")
    table = word_table(
        vectors_of(me, model.id),
        access.corpus_of(me, experiment).vocabulary,
        pairs_of(experiment.labels),
        data_of(me, lexicon) if lexicon else None,
        wanted.words,
    )
    pyarrow.parquet.write_table(table, file := BytesIO(), use_dictionary=False, compression="none")
    source = put_bytes(me, model.project_id, file.getvalue())
    name = wanted.name or f"Words of {model.name}"[:LONGEST_NAME]
    described = table.drop_columns(VECTOR)
    attributes = (n for n in described.column_names if column_type(described[n]) != "text")
    return WordTableOut(
        reading=add_table(me, model.project_id, name, source, ReadOptions()),
        study=NewStudy(features=(VECTOR,), attributes=tuple(attributes), scaling="cosine"),
    )


def _sweep_file(follow_up: FollowUp, name: str) -> SweepFile:
    return SweepFile(
        **dict(follow_up.config), name=name[:LONGEST_NAME], pretrained=follow_up.pretrained
    )
