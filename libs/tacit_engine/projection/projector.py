"""Turn a network's embeddings into pictures that morph into each other."""

from collections.abc import Callable

import numpy as np

from tacit_engine.arrays import Codes, Floats, Rows
from tacit_engine.network.knowledge import Knowledge
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.progress import Progress, portion, silent
from tacit_engine.projection.geometry import aligned, principal_plane, standardised
from tacit_engine.projection.methods import SKETCH_ROWS, SKETCHED_FROM, Method, check_rows
from tacit_engine.projection.neighbours import nearby
from tacit_engine.projection.reducers import REDUCERS, Problem

_PLANAR_POINTS = 3
"""So few points always lie in a plane, where PCA shows them exactly."""

_Start = Callable[[Floats, Rows, Floats], Floats]
"""From the embedding, some of its rows and their points, where those points start."""


class Projector:
    """Every layout starts from the one at CLR 0 and is aligned to it: none depends on history.

    With very many rows that holds for a sample, the *sketch*, and the whole starts from the sketch.
    """

    def __init__(self, network: KnowledgeNetwork, method: Method, seed: int) -> None:
        check_rows(method, network.rows)
        self._network = network
        self.device = network.device
        self._reduce = REDUCERS[method]
        self._seed = seed
        self._base: Floats | None = None
        self._sample: Rows | slice = slice(None)
        self._sketcher: Projector | None = None
        if network.rows >= SKETCHED_FROM:
            chosen = np.random.default_rng(seed).choice(network.rows, SKETCH_ROWS, replace=False)
            self._sample = np.sort(chosen)
            self._sketcher = Projector(network.of_rows(self._sample), method, seed)

    @property
    def nbytes(self) -> int:
        """What this holds once it has projected, the network included."""
        return self._network.nbytes + self._network.rows * 2 * np.float32().nbytes

    def sketch(
        self, labels: Codes, clr: float, progress: Progress = silent
    ) -> tuple[Rows | slice, Floats]:
        """Some rows, or all if they are few, and about where `project` puts them."""
        return self._sample, (self._sketcher or self).project(labels[self._sample], clr, progress)

    def project(self, labels: Codes, clr: float, progress: Progress = silent) -> Floats:
        """Rows × 2, centred, with a root-mean-square radius of 1."""
        knowledge = Knowledge.checked(labels, clr, self._network.rows)
        if not knowledge.clr:
            return self._unlabelled(progress).copy()
        if self._sketcher:
            return self._from_sketch(knowledge, progress)
        share = 0.5 if self._base is None else 0
        base = self._unlabelled(portion(progress, 0, share))
        return self._layout(knowledge, lambda _, rows, __: base[rows], portion(progress, share, 1))

    def _unlabelled(self, progress: Progress) -> Floats:
        if self._base is None:
            nothing = Knowledge.none(self._network.rows)
            self._base = (
                self._from_sketch(nothing, progress)
                if self._sketcher
                else self._layout(nothing, _on_principal_plane, progress)
            )
        return self._base

    def _from_sketch(self, knowledge: Knowledge, progress: Progress) -> Floats:
        sample, sketch = self.sketch(knowledge.labels, knowledge.clr, portion(progress, 0, 0.03))
        _, marks = np.unique(sketch, axis=0, return_index=True)

        def beside_a_like_row(embedding: Floats, _: Rows, points: Floats) -> Floats:
            rng = np.random.default_rng(self._seed)
            like = nearby(points, embedding[sample][marks], rng, self.device)
            return sketch[marks[like]]

        return self._layout(knowledge, beside_a_like_row, portion(progress, 0.03, 1))

    def _layout(self, knowledge: Knowledge, starts: _Start, progress: Progress) -> Floats:
        labels = knowledge.labels
        embedding = self._network.embed(labels, knowledge.clr, portion(progress, 0, 0.1))
        # Duplicates would be each other's only neighbours and form false islands, so one row stands
        # for all that share its features and class.
        keys = self._network.twins.astype(np.int64) * (labels.max() + 1) + labels
        _, distinct, point_of_row = np.unique(keys, return_index=True, return_inverse=True)
        points = embedding[distinct]
        start = starts(embedding, distinct, points)
        del embedding

        if len(points) <= _PLANAR_POINTS:
            layout = principal_plane(points)
        else:
            width = self._network.width
            problem = Problem(points, width, labels[distinct], start, self._seed, self.device)
            layout = self._reduce(problem, portion(progress, 0.1, 1))
        return aligned(standardised(layout[point_of_row]), start[point_of_row])


def _on_principal_plane(_embedding: Floats, _rows: Rows, points: Floats) -> Floats:
    return standardised(principal_plane(points))
