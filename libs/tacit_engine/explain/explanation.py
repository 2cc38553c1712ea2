"""The Pattern Explainer: why two groups of rows lie apart, and who they are."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Rows
from tacit_engine.errors import InputError
from tacit_engine.explain.attribution import held_out_accuracy, importances
from tacit_engine.explain.boosting import sparse_bins
from tacit_engine.explain.confounds import find_confounds
from tacit_engine.explain.factors import classification_factors, embedding_factors
from tacit_engine.explain.groups import Groups, form_groups
from tacit_engine.explain.ranks import contrast
from tacit_engine.explain.results import Explanation, Factor
from tacit_engine.explain.summary import summarise
from tacit_engine.explain.variables import variables_of
from tacit_engine.knowledge.conditions import Condition, condition_matrix
from tacit_engine.progress import Progress, silent


def explain(
    table: pa.Table,
    features: Sequence[str],
    conditions: Sequence[Condition],
    rows_a: Rows,
    rows_b: Rows,
    against_rest: bool,
    seed: int,
    progress: Progress = silent,
) -> Explanation:
    """Rank the features, and then the conditions, by how they tell A from B.

    `against_rest` says that B is all the other rows, and changes only the wording.
    """
    if not features:
        raise InputError("There are no features to compare. Choose at least one column.")
    rng = np.random.default_rng(seed)
    groups = form_groups(rows_a, rows_b, against_rest, len(features), rng)

    progress(0, "Comparing the groups")
    variables = variables_of(table, features, groups.rows, groups.in_a)
    compared = contrast(variables.values, groups.in_a)
    data = sparse_bins(compared.binned)
    progress(0.3, "Ranking embedding factors")
    weights = importances(data, variables.owners, groups.in_a, rng)
    why = embedding_factors(variables.features, compared, weights)
    progress(0.6, "Measuring accuracy")
    accuracy = held_out_accuracy(data, groups.in_a, rng)
    progress(0.9, "Ranking classification factors")
    who = _rank_conditions(table, conditions, groups, rng) if conditions else ()

    leading = next(each for each in variables.features if each.name == why[0].column)
    types = {feature.name: feature.type for feature in variables.features}
    return Explanation(
        embedding_factors=why,
        classification_factors=who,
        confounds=find_confounds(table, groups, who, why[0], variables.values[leading.first]),
        rows_a=groups.size_a,
        rows_b=groups.size_b,
        summary=summarise(why, who, types, accuracy, against_rest),
        notes=groups.notes,
        accuracy=accuracy,
    )


def _rank_conditions(
    table: pa.Table, conditions: Sequence[Condition], groups: Groups, rng: np.random.Generator
) -> tuple[Factor, ...]:
    holds = np.ascontiguousarray(condition_matrix(table, conditions, groups.rows).T)
    data = sparse_bins(holds.view(np.uint8))
    weights = importances(data, np.arange(len(conditions)), groups.in_a, rng)
    return classification_factors(conditions, holds, groups.in_a, weights)
