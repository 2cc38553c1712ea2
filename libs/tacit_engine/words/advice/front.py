"""The Pareto front of two metrics."""

import math

from tacit_engine.model import Model
from tacit_engine.words.advice.entrants import FALSE_ALARM, Entrant, scored
from tacit_engine.words.scoring.metrics import MetricInfo


class Front(Model):
    models: list[str]
    """Those that no other equals on one metric and beats on the other. The best on `x` is first."""
    trade_off: bool
    """Whether the trainings that gain on one metric lose on the other, beyond chance. If not, the
    front may be no more than the lucky edge of a cloud."""


def pareto_front(models: list[Entrant], x: MetricInfo, y: MetricInfo) -> Front:
    models = scored(models, x, y)
    points = {model.id: (model.merit(x), model.merit(y)) for model in models}
    front, last = [], (math.inf, -math.inf)
    for model_id, point in sorted(points.items(), key=lambda item: item[1], reverse=True):
        if point[1] > last[1] or point == last:
            front.append(model_id)
            last = point
    # Variants of one training share its luck, so one speaks for them all.
    trainings = {model.recipe("retro"): points[model.id] for model in models}
    return Front(models=front, trade_off=_opposed(list(trainings.values())))


def _opposed(points: list[tuple[float, float]]) -> bool:
    from scipy.stats import kendalltau  # Slow to import.

    if len(points) < 2:
        return False
    return bool(kendalltau(*zip(*points, strict=True), alternative="less").pvalue <= FALSE_ALARM)
