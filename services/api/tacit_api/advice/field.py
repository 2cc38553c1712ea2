"""An experiment's finished models, scored on its labels as they are now."""

from collections.abc import Collection

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import lazyload

from tacit_api.dependencies import Caller
from tacit_api.experiments.state import metric_named
from tacit_engine.arrays import Doubles
from tacit_engine.words.advice.entrants import Entrant
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.judge import StoredModel, judge_of
from tacit_engine.words.scoring.metrics import MetricInfo
from tacit_engine.words.vectors import WordVectors
from tacit_store.tables.experiments import Experiment, WordModel


class Field:
    def __init__(self, me: Caller, experiment_id: str) -> None:
        self._me = me
        self.experiment = me.find(Experiment, experiment_id)
        own = select(WordModel).filter_by(experiment_id=experiment_id).order_by(WordModel.number)
        models = me.db.scalars(own.options(lazyload(WordModel.job))).all()
        finished = [model for model in models if model.has_vectors]
        self._keys = {model.id: StoredModel.model_validate(model) for model in finished}
        self._judge = judge_of(me.blobs.table, self.experiment.lexicon_key, self.experiment.labels)
        metrics, triples = self._judge.standings(
            list(self._keys.values()), [model.metrics for model in finished]
        )
        self._triples = dict(zip(self._keys, triples.outcomes, strict=True))
        self.models = [entrant(model, own) for model, own in zip(finished, metrics, strict=True)]
        self.coming = [entrant(model, {}) for model in models if model.state == "queued"]
        self.hidden = {model.id for model in finished if model.hidden}

    def among(self, ids: Collection[str] | None) -> list[Entrant]:
        chosen = set(self._keys if ids is None else ids)
        return [model for model in self.models if model.id in chosen]

    def metric(self, name: str) -> MetricInfo:
        return metric_named(self.experiment, name)

    def vectors(self, model: Entrant) -> WordVectors:
        keys = self._keys[model.id]
        return self._judge.shelf.vectors(keys.vocabulary_blob, keys.vectors_blob)

    def samples(self, models: list[Entrant], metric: str) -> list[Doubles]:
        """The independent samples, as models × units, whose means add up to the metric."""
        if metric == "score":
            parts = [n for n in ("triples", "accuracy") if any(n in m.metrics for m in models)]
        else:
            parts = [metric]
        samples = []
        for part in parts:
            found = self._triples if part == "triples" else self._stored_outcomes(part)
            outcomes = [found.get(model.id) for model in models]
            if not outcomes or any(each is None for each in outcomes):
                return []
            samples.append(np.array(outcomes) / len(parts))
        return samples

    def _stored_outcomes(self, metric: str) -> dict[str, Doubles | None]:
        own = select(WordModel.id, WordModel.outcomes).filter_by(experiment_id=self.experiment.id)
        return {model_id: each.get(metric) for model_id, each in self._me.db.execute(own)}


def entrant(model: WordModel, metrics: dict[str, float]) -> Entrant:
    settings = model.hyperparameters
    return Entrant(
        model.id,
        Hyperparameters.model_validate(settings) if settings else None,
        model.pretrained["id"] if model.pretrained else None,
        metrics,
        healthy=model.health == "ok",
    )
