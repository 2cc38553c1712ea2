"""One sentence on who a selection is and why it differs."""

from collections.abc import Mapping, Sequence

from tacit_engine.explain.factors import percent
from tacit_engine.explain.results import Factor
from tacit_engine.tables.columns import ColumnType
from tacit_engine.wording import listed

_REASONS = 2
_LEADING = 5
"""Reasons come from this many of the top factors."""
_SMALL_EFFECT = 0.15
_TYPICAL_SHARE = 0.5
_TELLING_GAP = 0.25
_NEAR_CHANCE = 0.6


def summarise(
    why: Sequence[Factor],
    who: Sequence[Factor],
    types: Mapping[str, ColumnType],
    accuracy: float | None,
    against_rest: bool,
) -> str:
    """“The selection (96% with Income ≥ 50k) differs from the rest mainly by higher …”"""
    a = ("The selection" if against_rest else "A") + _identity(who, of_a=True)
    b = "the rest" if against_rest else "B" + _identity(who, of_a=False)
    if not any(factor.shap for factor in why) or (accuracy is not None and accuracy < _NEAR_CHANCE):
        return f"{a} can hardly be told from {b} by the features."
    reasons = [
        reason(factor, types[factor.column])
        for factor in why[:_LEADING]
        if factor.shap and factor.direction * factor.effect >= _SMALL_EFFECT
    ]
    if not reasons:
        leading = listed([factor.factor for factor in why[:_REASONS] if factor.shap])
        return f"{a} differs from {b} mainly in {leading}, though not by being higher or lower."
    return f"{a} differs from {b} mainly by {listed(reasons[:_REASONS])}."


def _identity(who: Sequence[Factor], *, of_a: bool) -> str:
    """The condition that most sets a group apart, among those that hold for most of it."""
    sign = 1 if of_a else -1
    typical = [
        (sign * factor.effect, share, factor.factor)
        for factor in who
        if (share := (factor.a if of_a else factor.b) or 0) >= _TYPICAL_SHARE
        and sign * factor.effect >= _TELLING_GAP
    ]
    if not typical:
        return ""
    _, share, condition = max(typical, key=lambda each: each[0])
    return f" ({'all' if share == 1 else percent(share)} with {condition})"


def reason(factor: Factor, kind: ColumnType) -> str:
    if kind == "category":
        return f"its {factor.factor} ({factor.difference})"
    more, less = ("later", "earlier") if kind == "date" else ("higher", "lower")
    return f"{more if factor.direction > 0 else less} {factor.factor} ({factor.difference})"
