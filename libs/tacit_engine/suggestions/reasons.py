"""Why a row looks like another class: its SHAP values for that class against its own."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Codes, Rows
from tacit_engine.explain.attribution import factor_sums, shap_values
from tacit_engine.explain.boosting import fit_forest, sparse_bins
from tacit_engine.explain.factors import embedding_factors
from tacit_engine.explain.ranks import Contrast, contrast
from tacit_engine.explain.variables import Feature, variables_of
from tacit_engine.knowledge.evidence import stratified
from tacit_engine.knowledge.tree import Labelling
from tacit_engine.progress import Progress
from tacit_engine.suggestions.results import Reason
from tacit_engine.wording import rounded

REASONS = 3
_ROWS_PER_CLASS = 200


def reasons_for(
    table: pa.Table,
    features: Sequence[str],
    labelling: Labelling,
    suspects: Rows,
    fits: Codes,
    rng: np.random.Generator,
    progress: Progress,
) -> list[tuple[Reason, ...]]:
    """For each position in `suspects`, the features that most make it look like its `fits`.

    No classifier is fitted to a suspect, so its own label has no say.
    """
    others = np.setdiff1d(np.arange(len(labelling.rows)), suspects, assume_unique=True)
    pool = np.union1d(others[stratified(labelling.labels[others], rng)], suspects)
    labels, rows = labelling.labels[pool], labelling.rows[pool]
    in_pool, is_example = np.searchsorted(pool, suspects), np.isin(pool, suspects, invert=True)
    variables = variables_of(table, features, rows, labels == labels[0])
    examples = [
        rng.permutation(np.flatnonzero(is_example & (labels == label)))[:_ROWS_PER_CLASS]
        for label in range(len(labelling.classes))
    ]

    reasons: list[tuple[Reason, ...]] = [()] * len(suspects)
    pairs = np.unique(np.column_stack([labels[in_pool], fits]), axis=0)
    for done, (own, other) in enumerate(pairs):
        progress(done / len(pairs), "Finding the reasons")
        if not (len(examples[own]) and len(examples[other])):
            continue
        asked = np.flatnonzero((labels[in_pool] == own) & (fits == other))
        used = np.concatenate([in_pool[asked], examples[own], examples[other]])
        in_other = labels[used] == other
        compared = contrast(variables.values.take(used, axis=1), in_other)
        forest = fit_forest(sparse_bins(compared.binned), in_other, is_example[used])
        values, _ = shap_values(forest, compared.binned[:, : len(asked)])
        for at, pushes in zip(asked, factor_sums(values, variables.owners), strict=True):
            reasons[at] = tuple(
                _reason(
                    table, rows[in_pool[at]], variables.features[index], compared, pushes[index]
                )
                for index in np.argsort(-pushes, kind="stable")[:REASONS]
                if pushes[index] > 0
            )
    return reasons


def _reason(table: pa.Table, row: int, feature: Feature, compared: Contrast, shap: float) -> Reason:
    value = table[feature.name][row].as_py()
    shown = rounded(value) if feature.type == "number" and value is not None else value
    text = f"{feature.name} missing" if value is None else f"{feature.name} = {shown}"
    if feature.type != "category":
        text += f" ({embedding_factors([feature], compared, np.zeros(1))[0].difference})"
    return Reason(feature=feature.name, shap=shap, text=text)
