"""The two large matrix products behind the metrics. `torch_products` has them for a GPU."""

import numpy as np
from scipy import sparse

from tacit_engine.arrays import Floats, Rows


class Products:
    cells = 2**20
    """The most scores to ask of `best_scores` at once."""

    def weighted_sums(self, weights: sparse.csr_array, vectors: Floats) -> Floats:
        sums: Floats = weights @ vectors
        return sums

    def best_scores(self, queries: Floats, vectors: Floats, barred: tuple[Rows, Rows]) -> Floats:
        """Each query's highest dot product, leaving out the `barred` (query, vector) pairs."""
        scores = queries @ vectors.T
        scores[barred] = -np.inf
        best: Floats = scores.max(axis=1)
        return best


ON_CPU = Products()
