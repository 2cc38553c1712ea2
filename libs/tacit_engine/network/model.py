"""The knowledge network: our reconstruction of the one in Li and Zhou's paper.

There is no encoder. Each row's embedding h is a parameter, trained on (1 − α)·ℓr + α·ℓc, where ℓr
is the decoder's reconstruction loss, ℓc the head's classification loss and α the CLR.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import torch
from torch import Tensor

from tacit_engine.arrays import Codes, Floats, Rows
from tacit_engine.devices import CPU, Device
from tacit_engine.errors import InputError
from tacit_engine.network.components import principal_components
from tacit_engine.network.decoder import Decoder
from tacit_engine.network.head import Head
from tacit_engine.network.knowledge import Knowledge
from tacit_engine.network.tiles import each_tile
from tacit_engine.network.twins import first_equals, first_twins
from tacit_engine.progress import Progress, portion, silent

COMPONENTS = 64
"""The decoder reconstructs this many principal components, or `width` of them if that is more."""
_STEPS = 8
_STEP_SIZE = 0.35
"""The share of the way to its optimum that a row moves in a step, were the loss quadratic.

The 3% that the steps leave is what keeps a class from collapsing to one point at CLR 100%.
"""
_CPU_TILE_ROWS = 4096
_TEMPORARIES = 8
"""About how many arrays of the embedding's size a step holds."""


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
    device: Device
    """Where the components and the decoder stay."""

    @classmethod
    def fit(
        cls,
        features: Floats,
        width: int = 32,
        seed: int = 0,
        progress: Progress = silent,
        *,
        device: Device = CPU,
    ) -> Self:
        """Prepare the network for a rows × features matrix."""
        if features.ndim != 2 or features.size == 0:
            raise InputError("There is nothing to embed. Keep at least one row and one feature.")
        if width < 1:
            raise InputError(f"An embedding cannot be {width} wide. Choose a width of 1 or more.")
        features = np.require(features, np.float32, "W")  # torch cannot share read-only memory.
        generator = torch.Generator().manual_seed(seed)
        components = principal_components(
            features, max(COMPONENTS, width), generator, device.name, portion(progress, 0, 0.8)
        )
        width = min(width, len(components))
        decoder = Decoder.fit(components, width, generator, portion(progress, 0.8, 1))
        return cls(components, decoder, width, first_twins(features), device)

    @property
    def rows(self) -> int:
        return len(self.twins)

    @property
    def nbytes(self) -> int:
        return self.components.nbytes + self.decoder.nbytes + self.twins.nbytes

    def of_rows(self, rows: Rows) -> Self:
        """The same network, with only these rows."""
        components = self.components[:, self.device.put(rows)]
        return replace(self, components=components, twins=first_equals(self.twins[rows]))

    def embed(self, labels: Codes, clr: float, progress: Progress = silent) -> Floats:
        """Rows × (width + classes); rows × width at CLR 0 or with a single class."""
        knowledge = Knowledge.checked(labels, clr, self.rows)
        classes = self.device.put(knowledge.labels).long()
        head = Head.fit(self.components[: self.width], classes)

        width = len(head.prototypes) if knowledge.clr else self.width
        embedding = np.empty((self.rows, width), np.float32)
        # With the decoder and the prototypes fixed, rows are independent: a tile stays in cache.
        step = _CPU_TILE_ROWS
        if self.device.is_gpu:
            step = max(1, self.device.piece // (_TEMPORARIES * len(head.prototypes)))

        def train(start: int) -> None:
            tile = slice(start, start + step)
            trained = self._descend(self.components[:, tile], head, classes[tile], knowledge.clr)
            torch.from_numpy(embedding[tile]).copy_(trained[:width].T)

        starts = range(0, self.rows, step)
        for done, _ in enumerate(each_tile(train, starts, self.device)):
            progress(done / len(starts), "Embedding the rows")
        return embedding

    def _descend(self, components: Tensor, head: Head, classes: Tensor, clr: float) -> Tensor:
        """Plain gradient steps from the leading components. Adam would normalise the CLR away."""
        components = components.contiguous()
        own_prototypes = head.prototypes.index_select(1, classes)
        embedding = torch.zeros_like(own_prototypes)
        feature_part, class_part = embedding[: self.width], embedding[self.width :]
        feature_part.copy_(components[: self.width])
        for _ in range(_STEPS):
            reconstruction = self.decoder.half_gradient(feature_part, components)
            classification = head.half_gradient(embedding, own_prototypes)
            feature_part.sub_(reconstruction, alpha=_STEP_SIZE * (1 - clr))
            # The data has no extent along the class coordinates, so ℓr counts all of them as error.
            class_part.mul_(1 - _STEP_SIZE * (1 - clr))
            embedding.sub_(classification, alpha=_STEP_SIZE * clr)
        return embedding
