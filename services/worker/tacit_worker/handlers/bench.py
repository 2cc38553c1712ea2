"""What the handlers of an experiment's models share: loading one, scoring it and saving it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from sqlalchemy import update
from sqlalchemy.orm import Session

from tacit_engine.words.judge import Judge, judge_of
from tacit_engine.words.scoring.health import health
from tacit_engine.words.scoring.metrics import Context, measure
from tacit_engine.words.vectors import WordVectors
from tacit_store.lease import LeaseLostError
from tacit_store.tables.base import Json
from tacit_store.tables.experiments import Experiment, WordModel
from tacit_store.tables.jobs import JobState
from tacit_worker.work import LeasedWork


@dataclass(frozen=True)
class Bench:
    """An experiment as it was at one moment."""

    judge: Judge
    context: Context
    word_sets: list[str]

    @classmethod
    def of(cls, model: WordModel, work: LeasedWork) -> Self:
        with work.store.transaction() as db:
            if (experiment := db.get(Experiment, model.experiment_id)) is None:
                raise LeaseLostError
            judge = judge_of(work.blobs.table, experiment.lexicon_key, experiment.labels)
            sets = experiment.word_sets
        tests = tuple((each.name, each.kind, each.blob) for each in sets)
        context = judge.shelf.context(experiment.corpus.keys, tests)
        return cls(judge, context, [each.id for each in sets])

    def scored(self, vectors: WordVectors, diverged: bool, seconds: float | None) -> Json:
        """A model's columns that follow from its vectors."""
        timing = {} if seconds is None else {"train_seconds": seconds}
        metrics, outcomes = measure(vectors, self.context)
        return {
            "n_words": len(vectors),
            "size": vectors.matrix.shape[1],
            "health": health(vectors, diverged),
            "metrics": metrics | timing,
            "outcomes": outcomes,
            "word_sets": self.word_sets,
        }


def load_model(model_id: str, work: LeasedWork) -> WordModel:
    with work.store.transaction() as db:
        if (model := db.get(WordModel, model_id)) is None:
            raise LeaseLostError  # Its job was deleted with it.
        return model


def saving(columns: Mapping[str, Json], was: JobState) -> Callable[[Session], None]:
    """Write each model's columns, unless it has been cancelled or deleted in the meantime."""

    def save(db: Session) -> None:
        for model_id, values in columns.items():
            wanted = update(WordModel).filter_by(id=model_id, state=was, deleted=False)
            db.execute(wanted.values(state="succeeded", error=None, **values))

    return save
