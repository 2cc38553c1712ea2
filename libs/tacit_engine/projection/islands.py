"""Find the islands of a graph: the groups of points that UMAP's forces cannot place."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tacit_engine.arrays import Codes, Mask
from tacit_engine.projection.neighbours import Neighbours

_MAX_LEAK = 0.04
"""A piece stands alone when no more than this share of its edges' weight leads out of it."""
_REMOTE = 2
"""An edge is forced when it is this many times longer than its far end's longest."""
_MAX_ISLANDS = 256
"""Placing islands costs their number squared. Any more are laid out together, as one."""


def find_islands(graph: sparse.csr_array, neighbours: Neighbours, labels: Codes) -> Codes:
    """Each point's island, numbered without gaps.

    The connected pieces of each class are the candidates. A piece that is still woven into the
    rest of the graph joins the piece that it is most tied to, so labels alone never tear the
    picture apart: only distance in the embedding does.
    """
    if (remote := _remote_classes(neighbours, labels)).any():
        graph = within(graph, np.where(remote[labels], labels, -1))
    # The graph is symmetric, so its strong components are the same, and are found sooner.
    islands: Codes = connected_components(within(graph, labels), connection="strong")[1]
    ties = _contracted(graph, islands)
    while True:
        outward = ties - sparse.diags_array(ties.diagonal())
        leaking = np.flatnonzero(outward.sum(axis=1) > _MAX_LEAK * ties.sum(axis=1))
        if len(leaking) == 0:
            return islands if ties.shape[0] <= _MAX_ISLANDS else np.zeros_like(islands)
        joins = np.ones(len(leaking)), (leaking, outward.argmax(axis=1)[leaking])
        merged = connected_components(sparse.coo_array(joins, shape=ties.shape))[1]
        islands, ties = merged[islands], _contracted(ties, merged)


def within(graph: sparse.csr_array, groups: Codes) -> sparse.csr_array:
    """The graph without the edges that lead from one group to another."""
    if not np.ptp(groups):
        return graph
    kept = graph.copy()
    kept.data *= groups.repeat(np.diff(graph.indptr)) == groups.take(graph.indices)
    kept.eliminate_zeros()
    return kept


def _remote_classes(neighbours: Neighbours, labels: Codes) -> Mask:
    """The classes that have edges to others only because they cannot fill a neighbourhood."""
    remote: Mask = np.bincount(labels) <= neighbours.indices.shape[1]
    points = np.flatnonzero(remote[labels])
    ends = neighbours.indices[points]
    near = neighbours.distances[points] <= _REMOTE * neighbours.distances[ends, -1]
    tied = (near & (labels[ends] != labels[points, None])).any(axis=1)
    remote[labels[points[tied]]] = False
    return remote


def _contracted(graph: sparse.csr_array, groups: Codes) -> sparse.csr_array:
    """Groups × groups: the total weight of the edges between each pair."""
    starts = np.arange(len(groups) + 1, dtype=np.int32)
    members = sparse.csr_array((np.ones(len(groups), np.float32), groups, starts))
    return members.T.tocsr() @ (graph @ members)
