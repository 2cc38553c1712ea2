"""The models that advice is drawn from."""

from typing import NamedTuple, TypeAlias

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
    """Whether more than luck is known to part them."""
    trained = first.hyperparameters is not None and second.hyperparameters is not None
    return trained and first.recipe("seed") != second.recipe("seed")
