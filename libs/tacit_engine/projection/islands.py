"""Find the islands of a graph: the groups of points that UMAP's forces cannot place."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tacit_engine.arrays import Codes

_MAX_LEAK = 0.04
"""A group stands alone when no more than this share of its edges' weight leads out of it."""
_MAX_ISLANDS = 256
"""Placing islands costs their number squared. Any more are laid out together, as one."""


def find_islands(graph: sparse.csr_array, labels: Codes) -> Codes:
    """Each point's island, numbered without gaps.

    The connected pieces of each class are the candidates. A piece that is still woven into the
    rest of the graph joins the piece that it is most tied to, so labels alone never tear the
    picture apart: only distance in the embedding does.
    """
    count, islands = _components(within(graph, labels))
    ties = graph
    merged = islands
    while True:
        ties = _contracted(ties, merged, count)
        outward = ties - sparse.diags_array(ties.diagonal())
        leaking = np.flatnonzero(outward.sum(axis=1) > _MAX_LEAK * ties.sum(axis=1))
        if len(leaking) == 0:
            return islands if count <= _MAX_ISLANDS else np.zeros_like(islands)
        joins = np.ones(len(leaking)), (leaking, outward.argmax(axis=1)[leaking])
        count, merged = _components(sparse.coo_array(joins, shape=ties.shape))
        islands = merged[islands]


def within(graph: sparse.csr_array, groups: Codes) -> sparse.csr_array:
    """The graph without the edges that lead from one group to another."""
    kept = graph.copy()
    kept.data *= groups.repeat(np.diff(graph.indptr)) == groups.take(graph.indices)
    kept.eliminate_zeros()
    return kept


def _components(graph: sparse.sparray) -> tuple[int, Codes]:
    count, components = connected_components(graph, directed=False)
    return count, components


def _contracted(graph: sparse.csr_array, groups: Codes, count: int) -> sparse.csr_array:
    """Groups × groups: the total weight of the edges between each pair."""
    size = len(groups)
    members = sparse.csr_array(
        (np.ones(size, np.float32), groups, np.arange(size + 1, dtype=np.int32)), (size, count)
    )
    return members.T.tocsr() @ (graph @ members)
