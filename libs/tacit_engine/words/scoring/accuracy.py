"""f_A: how well a document's mean word vector predicts its label."""

import warnings

import numpy as np

from tacit_engine.arrays import Doubles
from tacit_engine.words.scoring.documents import LabelledDocuments, Split
from tacit_engine.words.scoring.outcomes import outcomes_of
from tacit_engine.words.scoring.products import ON_CPU, Products
from tacit_engine.words.vectors import WordVectors

MAX_LABELS = 200
"""A column with more is an id or a measurement, and each label adds to every trial's cost."""


def document_accuracy(
    vectors: WordVectors, documents: LabelledDocuments, split: Split, products: Products = ON_CPU
) -> Doubles | None:
    """The outcomes. None with nothing to score, or too few or too many labels to tell apart."""
    labels = documents.labels[split.fitted]
    if not len(split.scored) or not 2 <= len(np.unique(labels)) <= MAX_LABELS:
        return None
    # The API lists the metrics, and must not pay for this import.
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    means = documents.means(vectors, np.concatenate(split), products)
    fitted, scored = np.split(means, [len(labels)])
    means -= fitted.mean(axis=0, dtype=np.float64).astype(np.float32)
    spread = np.sqrt(np.einsum("ij,ij->j", fitted, fitted, dtype=np.float64) / len(fitted))
    means /= np.where(spread > 0, spread, 1).astype(np.float32)

    # The metric is that of the default classifier, which stops after 100 iterations.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        classifier = LogisticRegression().fit(fitted, labels)
    return outcomes_of(classifier.predict(scored) == documents.labels[split.scored])
