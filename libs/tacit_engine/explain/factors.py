"""Describe each factor: which way the groups differ, by how much, and in what units."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from tacit_engine.arrays import Doubles, Mask
from tacit_engine.explain.ranks import Contrast
from tacit_engine.explain.results import Factor
from tacit_engine.explain.variables import Feature
from tacit_engine.knowledge.conditions import Condition
from tacit_engine.wording import exact, rounded

_TELLING_GAP = 0.2
"""Shares of missing values that differ by this much are worth a mention."""


def embedding_factors(
    features: Sequence[Feature], contrast: Contrast, importances: Doubles
) -> tuple[Factor, ...]:
    factors = []
    for feature, importance in zip(features, importances.tolist(), strict=True):
        mean = contrast.mean[feature.first].tolist()
        if not feature.levels:
            median = contrast.median[feature.first].tolist()
            missing = contrast.missing[feature.first].tolist()
            (a, b), difference = median, _measured(feature, median, mean, missing)
        else:
            (a, b), difference = mean, f"{feature.levels[0]}: {_shares(*mean)}"
        factors.append(
            Factor(
                factor=feature.name,
                column=feature.name,
                shap=importance,
                direction=_direction(*mean),
                effect=float(contrast.effect[feature.first]),
                a=None if math.isnan(a) or feature.type == "date" else a,
                b=None if math.isnan(b) or feature.type == "date" else b,
                difference=difference,
            )
        )
    return _ranked(factors)


def classification_factors(
    conditions: Sequence[Condition], holds: Mask, in_a: Mask, importances: Doubles
) -> tuple[Factor, ...]:
    """`holds` is conditions × rows. For a yes or no, Cliff's delta is the difference in share."""
    shares_a, shares_b = (holds[:, side].mean(axis=1).tolist() for side in (in_a, ~in_a))
    return _ranked(
        [
            Factor(
                factor=condition.label,
                column=condition.attribute,
                shap=importance,
                direction=_direction(a, b),
                effect=a - b,
                a=a,
                b=b,
                difference=_shares(a, b),
                condition=condition,
            )
            for condition, importance, a, b in zip(
                conditions, importances.tolist(), shares_a, shares_b, strict=True
            )
        ]
    )


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _ranked(factors: Sequence[Factor]) -> tuple[Factor, ...]:
    return tuple(sorted(factors, key=lambda factor: (-factor.shap, -abs(factor.effect))))


def _direction(a: float, b: float) -> Literal[-1, 0, 1]:
    return 1 if a > b else -1 if a < b else 0


def _shares(a: float, b: float) -> str:
    return f"{percent(a)} against {percent(b)}"


def _measured(
    feature: Feature, median: Sequence[float], mean: Sequence[float], missing: Sequence[float]
) -> str:
    absence = f"missing in {_shares(*missing)}"
    if max(missing) == 1:
        return absence
    # Sparse counts often share a median of 0, and skewed medians can point the other way.
    by_mean = _direction(*median) != _direction(*mean)
    pair = mean if by_mean else median
    a, b = _dates(*pair) if feature.type == "date" else _numbers(*pair)
    text = f"{'mean' if by_mean else 'median'} {a} against {b}"
    return f"{text}; {absence}" if abs(missing[0] - missing[1]) >= _TELLING_GAP else text


def _numbers(a: float, b: float) -> tuple[str, str]:
    """Rounded, but never so far that different values read the same."""
    if a == b or rounded(a) != rounded(b):
        return rounded(a), rounded(b)
    decimals = 1 - math.floor(math.log10(abs(a - b)))
    return exact(round(a, decimals)), exact(round(b, decimals))


def _dates(a: float, b: float) -> tuple[str, str]:
    first, second = (str(np.datetime64(round(seconds), "s")).split("T") for seconds in (a, b))
    same_day = first[0] == second[0] and a != b
    return (" ".join(first), " ".join(second)) if same_day else (first[0], second[0])
