"""The head g, which predicts a row's class from its distances to the class prototypes."""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor

CLASS_OFFSET = 1.0
"""How far a prototype stands along its class's own coordinate: the data's root-mean-square radius.

It lets classes come apart even when their means coincide.
"""


@dataclass(frozen=True)
class Head:
    prototypes: Tensor
    """(width + classes) × classes: each class's mean, then its offset."""

    @classmethod
    def fit(cls, embedding: Tensor, labels: Tensor) -> Self:
        """Place the prototypes from a width × rows embedding. Every class must have a row."""
        counts = labels.bincount()
        # Unlike `index_add_`, an accumulating `index_put_` adds in a fixed order on CUDA.
        sums = embedding.new_zeros(len(counts), len(embedding), dtype=torch.float64)
        sums.index_put_((labels,), embedding.T.double(), accumulate=True)
        offsets = CLASS_OFFSET * torch.eye(len(counts), device=embedding.device)
        return cls(torch.cat([(sums.T / counts).float(), offsets]))

    def half_gradient(self, embedding: Tensor, own_prototypes: Tensor) -> Tensor:
        """Half the gradient of ℓc in the embedding, written out because autograd is slower.

        ℓc is the cross-entropy of softmax(−squared distances to the prototypes), plus the squared
        distance to the row's own prototype. All tensors are coordinates × rows.
        """
        norms = self.prototypes.square().sum(dim=0)[:, None]
        # A row's own norm is the same for every class, so the softmax does not need it.
        logits = torch.addmm(norms, self.prototypes.T, embedding, beta=-1, alpha=2)
        gradient = torch.add(embedding, own_prototypes, alpha=-2)
        return gradient.addmm_(self.prototypes, logits.softmax(dim=0))
