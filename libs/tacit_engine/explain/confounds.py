"""Is it something else? The other attributes in which A and B also differ strongly."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Doubles, Mask
from tacit_engine.explain.factors import embedding_factors
from tacit_engine.explain.groups import Groups
from tacit_engine.explain.ranks import Binned, beyond_chance, contrast
from tacit_engine.explain.results import Confound, Factor
from tacit_engine.explain.summary import reason
from tacit_engine.explain.variables import variables_of
from tacit_engine.tables.columns import column_of, column_type

STRONG_EFFECT = 0.33
"""In Cliff's delta: a row of one group has the higher value two times in three."""
_DEFINING_GAP = 0.8
"""A condition whose shares differ by this much is what the groups are, not something else."""
_MOST = 3
_BINS_PER_STRATUM = 3
_LIKE_ROWS = 0.3
"""Unless this share of the rows have a like row in the other group, nothing can be held equal."""


def find_confounds(
    table: pa.Table, groups: Groups, who: Sequence[Factor], leading: Factor, values: Doubles
) -> tuple[Confound, ...]:
    """`who` are the classification factors, and `values` those of the `leading` feature."""
    names = dict.fromkeys(factor.column for factor in who)
    usable = [name for name in names if column_type(column_of(table, name)) != "text"]
    if len(usable) < 2:
        return ()
    variables = variables_of(table, usable, groups.rows, groups.in_a)
    compared = contrast(variables.values, groups.in_a)
    sizes = (1 - compared.missing) * np.bincount(~groups.in_a)
    is_real = beyond_chance(compared.effect, *sizes.T)
    attributes = {attribute.name: attribute for attribute in variables.features}
    factors = embedding_factors(variables.features, compared, np.zeros(len(usable)))
    defining = {f.column for f in who if abs(f.effect) >= _DEFINING_GAP} or {factors[0].column}

    confounds = []
    for factor in factors:
        attribute = attributes[factor.column]
        is_strong = abs(factor.effect) >= STRONG_EFFECT and is_real[attribute.first]
        if not is_strong or factor.column in {*defining, leading.column}:
            continue
        text = f"A also differs by {reason(factor, attribute.type)}."
        remaining = None
        if abs(leading.effect) >= STRONG_EFFECT:
            strata = compared.binned[attribute.first]
            remaining = _remaining(values, groups.in_a, strata, leading.effect)
        if remaining is not None:
            text += (
                f" Among rows alike in {factor.column}, {remaining:.0%} of the difference in "
                f"{leading.column} remains."
            )
        confounds.append(
            Confound(attribute=factor.column, effect=factor.effect, remaining=remaining, text=text)
        )
    return tuple(confounds[:_MOST])


def _remaining(values: Doubles, in_a: Mask, bins: Binned, effect: float) -> float | None:
    """The effect within strata of the attribute, as a share of the effect overall."""
    strata = np.unique(bins, return_inverse=True)[1]
    if strata.max() >= 4 * _BINS_PER_STRATUM:
        strata //= _BINS_PER_STRATUM
    effects, weights = [], []
    for stratum in range(strata.max() + 1):
        within = in_a[strata == stratum]
        if within.any() and not within.all():
            effects.append(contrast(values[None, strata == stratum], within).effect[0])
            weights.append(len(within) * within.var())
    if sum(weights) < _LIKE_ROWS * len(in_a) * in_a.var():
        return None
    return float(np.clip(np.average(effects, weights=weights) / effect, 0, 1))
