"""The metrics' products on a GPU. The API imports the metrics, so workers pass these in."""

import torch
from scipy import sparse
from torch.nn.functional import embedding_bag

from tacit_engine.arrays import Floats, Rows
from tacit_engine.devices import Device
from tacit_engine.words.scoring.products import Products


class TorchProducts(Products):
    def __init__(self, device: Device) -> None:
        self._put = device.put
        self.cells = device.piece

    def weighted_sums(self, weights: sparse.csr_array, vectors: Floats) -> Floats:
        sums = embedding_bag(
            self._put(weights.indices).long(),
            self._put(vectors),
            self._put(weights.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=self._put(weights.data),
        )
        return sums.cpu().numpy()

    def best_scores(self, queries: Floats, vectors: Floats, barred: tuple[Rows, Rows]) -> Floats:
        scores = self._put(queries) @ self._put(vectors).T
        scores[tuple(map(self._put, barred))] = -torch.inf
        return scores.amax(dim=1).cpu().numpy()
