"""Turn a network's embeddings into pictures that morph into each other."""

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.network.knowledge import Knowledge
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.progress import Progress, portion, silent
from tacit_engine.projection.geometry import aligned, principal_plane, standardised
from tacit_engine.projection.methods import Method, check_rows
from tacit_engine.projection.reducers import REDUCERS, Problem

_PLANAR_POINTS = 3
"""So few points always lie in a plane, where PCA shows them exactly."""


class Projector:
    """Every layout starts from the one at CLR 0 and is aligned to it: none depends on history."""

    def __init__(self, network: KnowledgeNetwork, method: Method, seed: int) -> None:
        check_rows(method, network.rows)
        self._network = network
        self.device = network.device
        self._reduce = REDUCERS[method]
        self._seed = seed
        self._base: Floats | None = None

    @property
    def nbytes(self) -> int:
        """What this holds once it has projected, the network included."""
        return self._network.nbytes + self._network.rows * 2 * np.float32().nbytes

    def project(self, labels: Codes, clr: float, progress: Progress = silent) -> Floats:
        """Rows × 2, centred, with a root-mean-square radius of 1."""
        knowledge = Knowledge.checked(labels, clr, self._network.rows)
        if self._base is None:
            share = 0.5 if knowledge.clr else 1
            nothing = Knowledge.none(self._network.rows)
            self._base = self._layout(nothing, None, portion(progress, 0, share))
            progress = portion(progress, share, 1)
        if not knowledge.clr:
            return self._base.copy()
        return self._layout(knowledge, self._base, progress)

    def _layout(self, knowledge: Knowledge, base: Floats | None, progress: Progress) -> Floats:
        labels = knowledge.labels
        embedding = self._network.embed(labels, knowledge.clr, portion(progress, 0, 0.1))
        # Duplicates would be each other's only neighbours and form false islands, so one row stands
        # for all that share its features and class.
        keys = self._network.twins.astype(np.int64) * (labels.max() + 1) + labels
        _, distinct, point_of_row = np.unique(keys, return_index=True, return_inverse=True)
        points = embedding[distinct]

        start = standardised(principal_plane(points)) if base is None else base[distinct]
        if len(points) <= _PLANAR_POINTS:
            layout = principal_plane(points)
        else:
            width = self._network.width
            problem = Problem(points, width, labels[distinct], start, self._seed, self.device)
            layout = self._reduce(problem, portion(progress, 0.1, 1))
        return aligned(standardised(layout[point_of_row]), start[point_of_row])
