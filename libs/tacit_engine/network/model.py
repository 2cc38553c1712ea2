"""The knowledge network: our reconstruction of the one in Li and Zhou's paper.

There is no encoder. Each row's embedding h is a parameter, trained on (1 − α)·ℓr + α·ℓc, where ℓr
is the decoder's reconstruction loss, ℓc the head's classification loss and α the CLR.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from tacit_engine.arrays import Codes, Floats
from tacit_engine.errors import InputError
from tacit_engine.network.components import principal_components
from tacit_engine.network.decoder import Decoder
from tacit_engine.network.head import Head
from tacit_engine.network.twins import first_twins
from tacit_engine.progress import Progress, portion, silent

COMPONENTS = 64
"""The decoder reconstructs this many principal components, or `width` of them if that is more."""
_STEPS = 8
_STEP_SIZE = 0.35
"""The share of the way to its optimum that a row moves in a step, were the loss quadratic."""
_TILE_ROWS = {"cpu": 4096, "cuda": 1 << 20}


@dataclass(frozen=True)
class KnowledgeNetwork:
    """All that depends only on the features and the rows, ready to embed under any labels."""

    components: Tensor
    """Principal components × rows, with total variance 1."""
    decoder: Decoder
    width: int
    """The number of feature coordinates, which is at most the number of components."""
    twins: Codes
    """For each row, the first row with the same features."""

    @classmethod
    def fit(
        cls,
        features: Floats,
        width: int = 32,
        seed: int = 0,
        progress: Progress = silent,
        *,
        device: str = "cpu",
    ) -> Self:
        """Prepare the network for a rows × features matrix."""
        if features.ndim != 2 or features.size == 0:
            raise InputError("There is nothing to embed. Keep at least one row and one feature.")
        if width < 1:
            raise InputError(f"An embedding cannot be {width} wide. Choose a width of 1 or more.")
        features = np.require(features, np.float32, "W")  # torch cannot share read-only memory.
        generator = torch.Generator().manual_seed(seed)
        components = principal_components(
            features, max(COMPONENTS, width), generator, device, portion(progress, 0, 0.8)
        )
        width = min(width, len(components))
        decoder = Decoder.fit(components, width, generator, portion(progress, 0.8, 1))
        return cls(components, decoder, width, first_twins(features))

    @property
    def rows(self) -> int:
        return len(self.twins)

    @property
    def nbytes(self) -> int:
        return self.components.nbytes + self.decoder.nbytes + self.twins.nbytes

    def knowledge(self, labels: Codes, clr: float) -> Codes | None:
        """The labels, numbered without gaps; None at CLR 0 or with one class, where they add nothing."""
        if not 0 <= clr <= 1:
            raise InputError(f"The CLR is {clr}, but it is a ratio. Give a value from 0 to 1.")
        if labels.shape != (self.rows,):
            raise InputError(f"There are {labels.size} labels for {self.rows} rows. Give one each.")
        if labels.min() < 0:
            raise InputError("Some rows have no class. Give them one, or leave them out.")
        occurs = np.bincount(labels) > 0
        if clr == 0 or occurs.sum() == 1:
            return None
        return (occurs.cumsum(dtype=np.int32) - 1)[labels]

    def embed(self, labels: Codes, clr: float, progress: Progress = silent) -> Floats:
        """Rows × (width + classes), or rows × width when the labels add no knowledge."""
        device = self.components.device
        if (known := self.knowledge(labels, clr)) is None:
            head, clr, known = None, 0, labels
        classes = torch.tensor(known, dtype=torch.int64, device=device)
        if clr:
            head = Head.fit(self.components[: self.width], classes)

        # With the decoder and the prototypes fixed, rows are independent: a tile stays in cache.
        embedding = torch.empty(self.rows, len(head.prototypes) if head else self.width)
        step = _TILE_ROWS[device.type]
        for start in range(0, self.rows, step):
            progress(start / self.rows, "Embedding the rows")
            tile = slice(start, start + step)
            embedding[tile] = self._descend(self.components[:, tile], head, classes[tile], clr).T
        return embedding.numpy()

    def _descend(
        self, components: Tensor, head: Head | None, classes: Tensor, clr: float
    ) -> Tensor:
        """Plain gradient steps from the leading components. Adam would normalise the CLR away."""
        components = components.contiguous()
        own_prototypes = head.prototypes[:, classes] if head else components[: self.width]
        embedding = torch.zeros_like(own_prototypes)
        feature_part, class_part = embedding[: self.width], embedding[self.width :]
        feature_part.copy_(components[: self.width])
        for _ in range(_STEPS):
            reconstruction = self.decoder.half_gradient(feature_part, components)
            if head:
                classification = head.half_gradient(embedding, own_prototypes)
                # The data has no extent along the class coordinates, so ℓr counts them as error.
                class_part.mul_(1 - _STEP_SIZE * (1 - clr))
                embedding.sub_(classification, alpha=_STEP_SIZE * clr)
            feature_part.sub_(reconstruction, alpha=_STEP_SIZE * (1 - clr))
        return embedding
