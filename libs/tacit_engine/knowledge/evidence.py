"""The evidence check: do the features alone predict the classes of a knowledge tree?

The network separates shuffled labels as well as true ones, so a clean picture proves nothing.
Each split is judged among its parent's rows, where a true parent cannot carry a false child.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from tacit_engine.arrays import Codes, Floats, Rows
from tacit_engine.knowledge.neighbour_vote import (
    Vote,
    distinct_rows,
    hold_vote,
    mingling,
    neighbour_graph,
    squared_distances,
)
from tacit_engine.knowledge.tree import Branch, Node, Split, branches, label_rows
from tacit_engine.knowledge.verdicts import Evidence, SplitEvidence
from tacit_engine.progress import Progress, portion, silent
from tacit_engine.tables.features import Scaling, feature_matrix
from tacit_engine.wording import counted, listed

MAX_SAMPLE = 2_500
FEW_ROWS = 20
"""Below this many rows, even a true split often fails the test."""
MAX_PAIRS = 40
"""At most this many pairs of a split's classes are tested, those that mingle most first."""
_CLEARLY_APART = 0.25
"""Classes that neighbour each other less than this, relative to themselves, need no test."""
_STAGE = "Weighing the evidence"
_DRAWN = "A lasso follows a picture of the features, so their agreeing with it is no evidence."


@dataclass(frozen=True)
class _Sample:
    labels: Codes
    distances: Floats
    graph: csr_array

    @property
    def has_rivals(self) -> bool:
        return bool(self.labels.min() < self.labels.max())


def weigh_evidence(
    table: pa.Table,
    features: Sequence[str],
    scaling: Scaling,
    tree: Node,
    seed: int,
    progress: Progress = silent,
) -> Evidence:
    """A verdict on each split that has two classes with rows, and on the tree as a whole."""
    contests = [
        (branch.node.id, split, *held)
        for branch in branches(tree, table)
        if (split := branch.node.split) and (held := _held_rows(table, branch, split))
    ]
    splits = []
    for done, (node, split, rows, labels) in enumerate(contests):
        step = portion(progress, done / (len(contests) + 1), (done + 1) / (len(contests) + 1))
        step(0, _STAGE)
        # Its own stream, so that editing one split never changes the verdict on another.
        rng = np.random.default_rng([seed, node])
        sample = _draw(table, features, scaling, rows, labels, rng)
        vote = _vote(sample, rng)
        pairs = _confused_pairs(sample, vote, rng, step)
        splits.append(
            SplitEvidence(
                node=node,
                attribute=split.attribute,
                rows=len(rows),
                sampled=len(sample.labels),
                score=vote.score,
                chance=vote.chance,
                p_value=vote.p_value,
                supported=None if split.is_drawn and vote.significant else vote.significant,
                confused=tuple((split.children[a].id, split.children[b].id) for a, b in pairs),
                note=_caveat(split, features, sample, vote),
            )
        )

    leaves = label_rows(tree, table)
    if not splits or len(leaves.classes) < 2:
        summary = "There is nothing to check until the tree has two classes."
        return Evidence(score=None, chance=None, supported=None, splits=(), summary=summary)
    if any(split.supported is None for split in splits):
        return _with_lassos(splits)
    if len(splits) == 1 and len(leaves.rows) == splits[0].rows:
        overall = Vote(splits[0].score, splits[0].chance, splits[0].p_value)
    else:
        progress(len(contests) / (len(contests) + 1), _STAGE)
        rng = np.random.default_rng(seed)
        overall = _vote(_draw(table, features, scaling, leaves.rows, leaves.labels, rng), rng)
    return Evidence(
        score=overall.score,
        chance=overall.chance,
        supported=all(split.supported for split in splits),
        splits=tuple(splits),
        summary=_summary(splits, overall),
    )


def _with_lassos(splits: Sequence[SplitEvidence]) -> Evidence:
    tested = [split for split in splits if split.supported is not None]
    return Evidence(
        score=None,
        chance=None,
        supported=None if all(split.supported for split in tested) else False,
        splits=tuple(splits),
        summary=f"{_summary(tested, None)} {_DRAWN}" if tested else _DRAWN,
    )


def _held_rows(table: pa.Table, branch: Branch, split: Split) -> tuple[Rows, Codes] | None:
    """The rows that the split's children hold, and which child; None unless two hold any."""
    children = split.children_of(table, branch.rows)
    held = children >= 0
    contested = np.count_nonzero(np.bincount(children[held])) > 1
    return (branch.rows[held], children[held]) if contested else None


def _draw(
    table: pa.Table,
    features: Sequence[str],
    scaling: Scaling,
    rows: Rows,
    labels: Codes,
    rng: np.random.Generator,
) -> _Sample:
    """Distinct rows in random order, so that ties in distance owe nothing to the table's order."""
    chosen = stratified(labels, rng)
    order = rng.permutation(len(chosen))
    points = np.ascontiguousarray(feature_matrix(table, features, rows[chosen], scaling)[order])
    # Copies of a row would vote for each other, and would count as independent evidence.
    distinct = distinct_rows(points)
    distances = squared_distances(points[distinct])
    return _Sample(labels[chosen][order][distinct], distances, neighbour_graph(distances))


def stratified(labels: Codes, rng: np.random.Generator) -> Rows:
    """At most `MAX_SAMPLE` positions. The largest classes are cut first, so small ones stay."""
    if len(labels) <= MAX_SAMPLE:
        return np.arange(len(labels))
    sizes = np.bincount(labels)
    totals = np.minimum(sizes, np.arange(1, MAX_SAMPLE + 1)[:, None]).sum(axis=1)
    cap = int(np.searchsorted(totals, MAX_SAMPLE, side="right"))
    by_class = np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes)[:-1])
    drawn = [rng.choice(members, min(cap, len(members)), replace=False) for members in by_class]
    return np.sort(np.concatenate(drawn))


def _vote(sample: _Sample, rng: np.random.Generator) -> Vote:
    if not sample.has_rivals:
        return Vote(score=0.5, chance=0.5, p_value=1)
    return hold_vote(sample.graph, sample.labels, rng)


def _confused_pairs(
    sample: _Sample, vote: Vote, rng: np.random.Generator, progress: Progress
) -> list[tuple[int, int]]:
    """The pairs of classes that fail the same test when it is run on their rows alone."""
    classes, labels = np.unique(sample.labels, return_inverse=True)
    if len(classes) == 2:
        return [] if vote.significant else [(classes[0], classes[1])]
    first, second = np.triu_indices(len(classes), 1)
    mixed = mingling(sample.graph, labels.astype(np.int32), len(classes))[first, second]
    suspects = np.argsort(-mixed, kind="stable")[:MAX_PAIRS]
    suspects = suspects[mixed[suspects] >= _CLEARLY_APART]

    confused = []
    for done, (a, b) in enumerate(zip(first[suspects], second[suspects], strict=True)):
        progress(done / len(suspects), _STAGE)
        pair = np.flatnonzero((labels == a) | (labels == b))
        graph = neighbour_graph(sample.distances[pair][:, pair])
        if not hold_vote(graph, sample.labels[pair], rng).significant:
            confused.append((classes[a], classes[b]))
    return sorted(confused)


def _caveat(split: Split, features: Sequence[str], sample: _Sample, vote: Vote) -> str | None:
    if vote.significant and split.is_drawn:
        return _DRAWN
    if vote.significant and split.attribute in features:
        return f"{split.attribute} is itself a feature, so this support is no surprise."
    if not vote.significant and (len(sample.labels) < FEW_ROWS or not sample.has_rivals):
        rows = counted(len(sample.labels), "distinct row")
        return f"The features have only {rows} here, which is too few to show support."
    return None


def _summary(splits: Sequence[SplitEvidence], leaves: Vote | None) -> str:
    failed = [split for split in splits if not split.supported]
    if not failed:
        if leaves is None:
            return f"The data supports {_named(splits)}."
        return (
            f"The data supports {_named(splits)}: the features alone predict the classes with "
            f"{leaves.score:.0%} balanced accuracy, against {leaves.chance:.0%} by chance."
        )
    scores = f" ({failed[0].score:.0%} against {failed[0].chance:.0%})" if len(failed) == 1 else ""
    reason = (
        f"the features do not predict {'it' if scores else 'them'} clearly above chance{scores}"
    )
    if len(failed) == len(splits):
        return f"The data does not support {_named(failed)}: {reason}."
    passed = [split for split in splits if split.supported]
    if {split.attribute for split in passed} & {split.attribute for split in failed}:
        return (
            f"The data supports {len(passed)} of the {len(splits)} splits, but not "
            f"{counted(len(failed), 'split')} by {_attributes(failed)}: {reason}."
        )
    return f"The data supports {_named(passed)}, but not {_named(failed)}: {reason}."


def _named(splits: Sequence[SplitEvidence]) -> str:
    return f"the {'split' if len(splits) == 1 else 'splits'} by {_attributes(splits)}"


def _attributes(splits: Sequence[SplitEvidence]) -> str:
    return listed(list(dict.fromkeys(split.attribute for split in splits)))
