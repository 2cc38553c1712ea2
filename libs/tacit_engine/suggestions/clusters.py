"""What is in this picture? Its clusters, each with a name and a verdict."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Codes, Floats, Mask
from tacit_engine.knowledge.conditions import Condition
from tacit_engine.knowledge.evidence import MAX_SAMPLE
from tacit_engine.knowledge.tree import Node, label_rows, names_in
from tacit_engine.knowledge.verdicts import Evidence
from tacit_engine.progress import Progress, silent
from tacit_engine.suggestions.islands import NO_CLUSTER, Judge, dense_regions
from tacit_engine.suggestions.naming import Namer
from tacit_engine.suggestions.results import Cluster, Clusters, ScatteredClass
from tacit_engine.suggestions.rivals import rival_classes
from tacit_engine.suggestions.space import some_of
from tacit_engine.tables.features import Scaling, feature_matrix

_ONE_CLASS = 0.85
"""A cluster takes the name of a class that this share of it has."""
_PIECE = 0.1
"""A cluster counts as a piece of a class if it holds this share of it."""


def find_clusters(
    table: pa.Table,
    features: Sequence[str],
    scaling: Scaling,
    tree: Node,
    evidence: Evidence,
    conditions: Sequence[Condition],
    positions: Floats,
    seed: int,
    progress: Progress = silent,
) -> tuple[Clusters, Codes]:
    """The clusters in a picture of the rows that the tree keeps, and each point's, or -1."""
    progress(0, "Finding the clusters")
    rng = np.random.default_rng(seed)
    labelling = label_rows(tree, table)
    sample = some_of(len(positions), rng)
    rows, labels = labelling.rows[sample], labelling.labels[sample]
    notes: tuple[str, ...] = ()
    if len(positions) > MAX_SAMPLE:
        notes = (f"Found in a random {MAX_SAMPLE:,} of the {len(positions):,} points.",)

    regions, is_near = dense_regions(positions[sample], positions)
    progress(0.3, "Testing the clusters")
    rivals = rival_classes(tree, labelling, evidence)
    points = feature_matrix(table, features, rows, scaling)
    judge = Judge(points, labels, rivals, rng)
    verdict = judge.verdict_on(regions[sample])
    found = verdict.cluster_of[regions]
    sizes = np.bincount(found[is_near])
    by_size = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    if len(by_size) < 2:
        summary = "The picture has no clusters: no gap in it is a gap in the features."
        return Clusters(clusters=(), summary=summary, notes=notes), np.full_like(found, NO_CLUSTER)
    id_of = np.full(len(verdict.cluster_of), NO_CLUSTER, np.int32)
    id_of[by_size] = np.arange(len(by_size))
    members = np.where(is_near, id_of[found], NO_CLUSTER)
    twins = [set(id_of[list(pair)].tolist()) for pair in verdict.twins]

    namer = Namer(table, features, conditions, rows, rng)
    names, nodes = names_in(tree), [branch.node.id for branch in labelling.classes]
    clusters = []
    for id, size in enumerate(sizes[by_size].tolist()):
        progress(0.5 + id / len(by_size) / 2, "Naming the clusters")
        group = members[sample] == id
        label = int(np.bincount(labels[group]).argmax())
        who = ", ".join(_who(namer, group, labels == label, names[nodes[label]]))
        why = namer.why(group)
        x, y = _middle(positions[sample][group])
        own_twins = sorted(other for pair in twins if id in pair for other in pair - {id})
        clusters.append(
            Cluster(
                id=id,
                name=" · ".join(filter(None, [who, why])) or f"Cluster {id + 1}",
                who=who,
                why=why,
                rows=size,
                x=x,
                y=y,
                node=nodes[label],
                supported=not own_twins,
                twins=tuple(own_twins),
            )
        )
    scattered = tuple(
        ScatteredClass(
            node=node,
            clusters=tuple(pieces),
            text=f"“{names[node]}” falls into {len(pieces)} clusters, so it may be several kinds.",
        )
        for label, (node, pieces) in enumerate(
            zip(nodes, _pieces(members, labelling.labels), strict=True)
        )
        if len(nodes) > 1 and judge.divides(label, members[sample], pieces)
    )
    result = Clusters(
        clusters=tuple(clusters), scattered=scattered, summary=_summary(clusters), notes=notes
    )
    return result, members


def _who(namer: Namer, group: Mask, in_class: Mask, class_name: str) -> list[str]:
    if in_class.all() or in_class[group].mean() < _ONE_CLASS:
        return namer.who(group, np.ones_like(group))
    is_the_class = group[in_class].mean() >= _ONE_CLASS
    return [class_name, *([] if is_the_class else namer.who(group, in_class)[:1])]


def _middle(positions: Floats) -> list[float]:
    """The member nearest to the median, which a crescent's median is not."""
    offsets = positions - np.median(positions, axis=0)
    return list(positions[np.vecdot(offsets, offsets).argmin()].tolist())


def _pieces(members: Codes, labels: Codes) -> list[list[int]]:
    """For each class, the clusters that hold a part of it and little else."""
    counts = np.zeros((labels.max() + 1, members.max() + 2))
    np.add.at(counts, (labels, members), 1)
    of_class, of_cluster = (counts / counts.sum(axis, keepdims=True).clip(1) for axis in (1, 0))
    is_piece = (of_class >= _PIECE) & (of_cluster > 0.5)
    return [np.flatnonzero(line[:NO_CLUSTER]).tolist() for line in is_piece]


def _summary(clusters: Sequence[Cluster]) -> str:
    made, every = sum(not cluster.supported for cluster in clusters), len(clusters)
    if made == 0:
        return f"The picture has {every} clusters, and the features support each."
    if made == every:
        return f"The picture has {every} clusters, but only the CLR parts them."
    return f"Of {every} clusters, the features support {every - made}, and the CLR made {made}."
