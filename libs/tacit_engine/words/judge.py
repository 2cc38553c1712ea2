"""What an experiment's labels, as they are now, make of its stored models."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from tacit_engine.model import Model
from tacit_engine.words.files.labels import Pair
from tacit_engine.words.retrofit.fitting import provisional, retrofit
from tacit_engine.words.retrofit.lexicon import Amendments, Lexicon, amendments
from tacit_engine.words.scoring.metrics import combined_scores
from tacit_engine.words.scoring.triples import TripleScores, score_triples, triples_of
from tacit_engine.words.shelf import Load, Shelf, shelf_of
from tacit_engine.words.vectors import WordVectors


class StoredModel(Model, from_attributes=True):
    """A finished model, as the keys of its tables."""

    vocabulary_blob: str
    vectors_blob: str
    base_blob: str | None
    """The vectors before retrofitting, if `retro` is above 0."""
    retro: float
    fit: str | None
    """The `Judge.fit` that it was retrofitted under."""

    @property
    def trained_blob(self) -> str:
        return self.base_blob or self.vectors_blob


class Standings(NamedTuple):
    metrics: list[dict[str, float]]
    """Each model's stored metrics, with `score` and `triples` where they exist."""
    triples: TripleScores


class Judge:
    def __init__(self, shelf: Shelf, lexicon_key: str, pairs: tuple[Pair, ...]) -> None:
        self.shelf = shelf
        self.triples = triples_of(pairs, held_out=False)
        self.held_out = triples_of(pairs, held_out=True)
        self._lexicon_key = lexicon_key
        self._pairs = pairs
        self._scores = lru_cache(2)(self._score)
        self._stand_ins: dict[StoredModel, WordVectors] = {}

    @cached_property
    def fit(self) -> str:
        """Equal for labels and lexicons that retrofit alike."""
        text = f"{self._lexicon_key} {self._amendments.model_dump_json()}"
        return hashlib.sha256(text.encode()).hexdigest()

    def needs_refit(self, model: StoredModel) -> bool:
        return model.base_blob is not None and model.fit != self.fit

    def retrofitted(self, base: WordVectors, retro: float) -> WordVectors:
        return retrofit(base, retro, self._lexicon, self._amendments) if retro else base

    def vectors(self, model: StoredModel) -> WordVectors:
        """The model's vectors under these labels, which may take a refit."""
        if self.needs_refit(model):
            return self.retrofitted(self._base(model), model.retro)
        return self._stored(model)

    def standings(
        self, models: Sequence[StoredModel], measured: Sequence[dict[str, float]]
    ) -> Standings:
        """Compare the models, given the metrics that do not depend on labels. It never refits."""
        triples = self._scores(tuple(models))
        scores = combined_scores(triples, [each.get("accuracy") for each in measured])
        metrics = [
            existing({"score": score, "triples": f_t} | stored)
            for score, f_t, stored in zip(scores, triples.scores, measured, strict=True)
        ]
        return Standings(metrics, triples)

    @property
    def _lexicon(self) -> Lexicon:
        return self.shelf.lexicon(self._lexicon_key)

    @cached_property
    def _amendments(self) -> Amendments:
        return amendments(self._lexicon, self._pairs)

    def _stored(self, model: StoredModel) -> WordVectors:
        return self.shelf.vectors(model.vocabulary_blob, model.vectors_blob)

    def _base(self, model: StoredModel) -> WordVectors:
        return self.shelf.vectors(model.vocabulary_blob, model.trained_blob)

    def _score(self, models: tuple[StoredModel, ...]) -> TripleScores:
        return score_triples([self._without_leaks(model) for model in models], self.triples)

    def _without_leaks(self, model: StoredModel) -> WordVectors:
        """Vectors for the triples' words, in which no scored pair has been pulled together."""
        if not (self.triples and self.needs_refit(model)):
            return self._stored(model)
        if model not in self._stand_ins:
            self._stand_ins[model] = provisional(
                self._base(model),
                self._stored(model),
                model.retro,
                self._lexicon,
                self._amendments,
                chain(*self.triples),
            )
        return self._stand_ins[model]


_kept_judge = lru_cache(16)(Judge)


def judge_of(load: Load, lexicon_key: str, labels: Iterable[object]) -> Judge:
    """The judge of these labels, which are anything with a `Pair`'s attributes."""
    return _kept_judge(shelf_of(load), lexicon_key, pairs_of(labels))


def pairs_of(labels: Iterable[object]) -> tuple[Pair, ...]:
    return tuple(Pair.model_validate(label, from_attributes=True) for label in labels)


def existing(metrics: dict[str, float | None]) -> dict[str, float]:
    return {name: value for name, value in metrics.items() if value is not None}
