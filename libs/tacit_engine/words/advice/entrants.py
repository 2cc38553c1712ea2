"""The models that advice is drawn from."""

from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from tacit_engine.arrays import Rows
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.scoring.metrics import MetricInfo

Recipe: TypeAlias = tuple[Hyperparameters | None, str | None]

FALSE_ALARM = 0.01
"""How often one answer may find something in pure noise."""


class Entrant(NamedTuple):
    """A finished model."""

    id: str
    hyperparameters: Hyperparameters | None
    """None if it was imported."""
    pretrained: str | None
    """The id of the model that it started from."""
    metrics: dict[str, float]
    healthy: bool = True

    def recipe(self, *ignored: str) -> Recipe:
        """Equal for models that were made alike, but for the ignored hyperparameters."""
        if self.hyperparameters is None:
            return None, self.id
        return self.hyperparameters.model_copy(update=dict.fromkeys(ignored, 0)), self.pretrained

    def merit(self, metric: MetricInfo) -> float:
        """The metric, with the sign that makes higher better."""
        return self.metrics[metric.name] * (1 if metric.higher_is_better else -1)


def scored(models: list[Entrant], *metrics: MetricInfo) -> list[Entrant]:
    """Those that have the metrics. Unhealthy ones are left out, since junk can score well."""
    return [m for m in models if m.healthy and all(each.name in m.metrics for each in metrics)]


def ranked(models: list[Entrant], metric: MetricInfo) -> list[Entrant]:
    """The scored ones, best first."""
    return sorted(scored(models, metric), key=lambda model: -model.merit(metric))


def leading(models: list[Entrant], metric: MetricInfo, count: int) -> list[Entrant]:
    """The best, or else the latest. Each settings has one place, since seeds differ by luck."""
    firsts: dict[Recipe, Entrant] = {}
    for model in ranked(models, metric) or reversed(models):
        firsts.setdefault(model.recipe("seed"), model)
    return list(firsts.values())[:count]


def trained_differently(first: Entrant, second: Entrant) -> bool:
    """Whether both have learnt something, and more than luck is known to part them."""
    trained = all(each.healthy and each.hyperparameters for each in (first, second))
    return trained and first.recipe("seed") != second.recipe("seed")


def distinct(models: list[Entrant]) -> list[Entrant]:
    """Without those that copy an earlier one, seed and all, and so are no new evidence."""
    return list({model.recipe(): model for model in reversed(models)}.values())[::-1]


def pooled(models: list[Entrant], ignored: str) -> tuple[Rows, sparse.csr_array]:
    """Group the models that differ only in one hyperparameter.

    It gives each one's group, and the matrix of groups × models that takes each group's mean.
    """
    numbers: dict[Recipe, int] = {}
    groups = np.array([numbers.setdefault(each.recipe(ignored), len(numbers)) for each in models])
    weights = 1 / np.bincount(groups)[groups]
    return groups, sparse.csr_array((weights, (groups, np.arange(len(models)))))
