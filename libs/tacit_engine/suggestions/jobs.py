"""The questions that a study can be asked, as one parameter model each."""

from typing import Self

from tacit_engine.jobs import StudyParams


class SplitsParams(StudyParams):
    kind = "suggest_splits"
    queue = "interactive"

    node: int
    attributes: tuple[str, ...]


class CounterexamplesParams(StudyParams):
    kind = "counterexamples"
    queue = "interactive"

    limit: int


class _PictureParams(StudyParams):
    queue = "interactive"

    points: str
    """The key of the view's coordinates."""


class TrustParams(_PictureParams):
    kind = "trust"


class ClustersParams(_PictureParams):
    kind = "clusters"

    attributes: tuple[str, ...]

    def identity(self) -> Self:
        """Clusters are named after classes, so the tree's names count."""
        return self
