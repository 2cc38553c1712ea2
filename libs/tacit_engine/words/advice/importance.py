"""Which hyperparameters matter: an additive model of a metric, with a curve for each of them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import fdtrc, stdtrit

from tacit_engine.arrays import Doubles
from tacit_engine.model import Model
from tacit_engine.sweeps.declarations import Value, describe_hyperparameters
from tacit_engine.wording import counted, listed
from tacit_engine.words.advice.entrants import FALSE_ALARM, Entrant, distinct, pooled, scored
from tacit_engine.words.scoring.metrics import MetricInfo

_MOST_KNOTS = 5
_MOST_POINTS = 25


class EffectPoint(Model):
    value: Value
    mean: float
    """The metric with this value, and the other hyperparameters as they are among the models."""
    low: float
    high: float
    """A 95% band for its distance from the models' average."""


class Effect(Model):
    name: str
    """A hyperparameter, or `pretrained`, whose values are ids and "none"."""
    verdict: Literal["matters", "no evidence", "untested"]
    """Untested: there are too few trainings, or it only ever changed together with another."""
    share: float
    """The share of the metric's variance that it alone explains; 0 unless it matters."""
    best: Value | None
    """Where its curve is best, if it matters."""
    curve: list[EffectPoint]


class Importance(Model):
    effects: list[Effect]
    """One for each hyperparameter that varies, largest share first."""
    models: int
    """The healthy, trained models that have the metric."""
    explained: float
    """The share of the variance that the curves explain. The rest is noise and interactions."""
    summary: str


class _Factor(NamedTuple):
    name: str
    levels: list[Value]
    basis: Doubles
    """Levels × terms."""
    columns: Doubles
    """Models × terms, centred as `basis` is."""


class _Fit:
    """Least squares with an intercept, on columns that may depend on each other."""

    def __init__(self, columns: Doubles, values: Doubles) -> None:
        left, scales, right = np.linalg.svd(columns - columns.mean(axis=0), full_matrices=False)
        kept = scales > 1e-8
        centred = values - values.mean()
        along = centred @ left[:, kept]
        self.root = right[kept].T / scales[kept]
        """Times its transpose and `noise`, the coefficients' covariance."""
        self.coefficients = self.root @ along
        self.residue = float(np.sum((centred - left[:, kept] @ along) ** 2))
        self.freedom = len(values) - 1 - int(kept.sum())
        self.noise = max(self.residue / max(self.freedom, 1), 1e-18)


def importance(models: list[Entrant], metric: MetricInfo) -> Importance:
    trained = [model for model in distinct(scored(models, metric)) if model.hyperparameters]
    trainings = len({model.recipe("retro") for model in trained})
    factors = _factors(trained, trainings)
    if not factors:
        summary = f"No hyperparameter varies among the healthy models that have {metric.label}."
        return Importance(effects=[], models=len(trained), explained=0, summary=summary)

    values = np.array([model.metrics[metric.name] for model in trained])
    # Variants in `retro` share a training's luck, so for other hyperparameters they count once.
    _, by_training = pooled(trained, "retro")
    effects = [
        _effect(factors, at, values, None if factor.name == "retro" else by_training, metric)
        for at, factor in enumerate(factors)
    ]
    effects.sort(key=lambda effect: -effect.share)
    whole = _Fit(np.hstack([factor.columns for factor in factors]), values)
    explained = 1 - whole.noise / max(values.var(ddof=1), 1e-18) if whole.freedom else 0
    return Importance(
        effects=effects,
        models=len(trained),
        explained=max(explained, 0),
        summary=_summary(effects, trainings, metric),
    )


def _factors(models: list[Entrant], trainings: int) -> list[_Factor]:
    """The seed is no factor: it is the noise that the others have to stand out from."""
    ordered = {info.name: info.scale != "category" for info in describe_hyperparameters()}
    table: dict[str, Sequence[Value]] = {
        name: [getattr(model.hyperparameters, name) for model in models]
        for name in ordered
        if name != "seed"
    }
    table["pretrained"] = [model.pretrained or "none" for model in models]
    varied = {name: column for name, column in table.items() if len(set(column)) > 1}
    factors = []
    for name, column in varied.items():
        levels, places = np.unique(column, return_inverse=True)
        # Half of the observations are kept to measure the noise.
        observations = len(models) if name == "retro" else trainings
        affordable = min(max(2, 1 + (observations - 1) // (2 * len(varied))), _MOST_KNOTS)
        knots = min(len(levels), affordable) if ordered.get(name) else len(levels)
        # Straight between the knots, over the values' ranks, which suit linear and log scales.
        along = np.linspace(0, knots - 1, len(levels))
        basis = np.maximum(1 - np.abs(along[:, None] - np.arange(1, knots)), 0)
        basis -= basis[places].mean(axis=0)
        factors.append(_Factor(name, levels.tolist(), basis, basis[places]))
    return factors


def _effect(
    factors: list[_Factor],
    at: int,
    values: Doubles,
    pooling: sparse.csr_array | None,
    metric: MetricInfo,
) -> Effect:
    """An F test of the model without this factor against the model with it."""
    factor = factors[at]
    terms = factor.columns.shape[1]
    columns = np.hstack([each.columns for each in (factor, *factors[:at], *factors[at + 1 :])])
    design, observed = (
        (columns, values) if pooling is None else (pooling @ columns, pooling @ values)
    )
    whole, without = _Fit(design, observed), _Fit(design[:, terms:], observed)
    lost = without.freedom - whole.freedom
    if not lost or not whole.freedom:
        return Effect(name=factor.name, verdict="untested", share=0, best=None, curve=[])

    gain = max(without.residue - whole.residue, 0)
    matters = fdtrc(lost, whole.freedom, gain / lost / whole.noise) <= FALSE_ALARM / len(factors)
    means = values.mean() + factor.basis @ whole.coefficients[:terms]
    errors = np.linalg.norm(factor.basis @ whole.root[:terms], axis=1) * np.sqrt(whole.noise)
    reach = stdtrit(whole.freedom, 0.975) * errors
    best = int(means.argmax() if metric.higher_is_better else means.argmin())
    shown = np.union1d(np.linspace(0, len(means) - 1, _MOST_POINTS).round().astype(int), best)
    curve = [
        EffectPoint(
            value=factor.levels[i], mean=means[i], low=means[i] - reach[i], high=means[i] + reach[i]
        )
        for i in shown
    ]
    if not matters:
        return Effect(name=factor.name, verdict="no evidence", share=0, best=None, curve=curve)
    share = min((gain - lost * whole.noise) / len(observed) / values.var(), 1)
    return Effect(
        name=factor.name, verdict="matters", share=share, best=factor.levels[best], curve=curve
    )


def _summary(effects: list[Effect], trainings: int, metric: MetricInfo) -> str:
    found = [f"{each.name} ({each.share:.0%})" for each in effects if each.verdict == "matters"]
    untested = [each.name for each in effects if each.verdict == "untested"]
    summary = (
        f"{metric.label} depends on {listed(found)}."
        if found
        else f"In {counted(trainings, 'training')}, nothing moves {metric.label} beyond chance."
    )
    return summary + (f" Train more models to test {listed(untested)}." if untested else "")
