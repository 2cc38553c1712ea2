"""Who breaks the rule? Rows whose neighbours in feature space belong to another class.

Only a rule that holds can be broken. Two classes are rivals when the evidence check supports the
split that parts them, and all other classes count as a row's own.
"""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from tacit_engine.arrays import Codes, Doubles, Mask
from tacit_engine.knowledge.neighbour_vote import graph_of
from tacit_engine.knowledge.tree import Node, label_rows
from tacit_engine.knowledge.verdicts import Evidence
from tacit_engine.progress import Progress, silent
from tacit_engine.suggestions.reasons import reasons_for
from tacit_engine.suggestions.results import Counterexample, Counterexamples
from tacit_engine.suggestions.rivals import rival_classes
from tacit_engine.suggestions.space import Neighbourhoods
from tacit_engine.wording import counted

MIN_LEAD = 0.25
"""The other class has to lead the row's own by this share of the vote."""
_VOTES_AT_ONCE = 1 << 20


def find_counterexamples(
    table: pa.Table,
    features: Sequence[str],
    tree: Node,
    evidence: Evidence,
    search: Callable[[], Neighbourhoods],
    limit: int,
    seed: int,
    progress: Progress = silent,
) -> Counterexamples:
    """The `limit` worst rows. `search` covers the tree's rows, and runs only if a rule holds."""
    labelling = label_rows(tree, table)
    rivals = rival_classes(tree, labelling, evidence)
    if not rivals.any():
        summary = "The data supports no split of this tree, so there is no rule to break."
        return Counterexamples(rows=(), found=0, summary=summary)

    space = search()
    progress(0, "Asking the neighbours")
    fits, leads = _vote(space, labelling.labels, rivals)
    found = np.flatnonzero(leads >= MIN_LEAD)
    worst = found[np.argsort(-leads[found], kind="stable")[:limit]]
    rng = np.random.default_rng(seed)
    reasons = reasons_for(table, features, labelling, worst, fits[worst], rng, progress)
    ids = [branch.node.id for branch in labelling.classes]
    rows = tuple(
        Counterexample(
            row=labelling.rows[at],
            node=ids[labelling.labels[at]],
            fits=ids[fits[at]],
            score=leads[at],
            reasons=why,
        )
        for at, why in zip(worst, reasons, strict=True)
    )
    summary = (
        f"Of {counted(len(leads), 'row')}, {len(found):,} clearly "
        f"{'fits' if len(found) == 1 else 'fit'} another class better."
    )
    notes = [*space.notes]
    if len(found) > limit:
        notes.append(f"Only the worst {limit:,} are listed.")
    if not evidence.supported:
        notes.append("Only the splits that the data supports are judged.")
    return Counterexamples(rows=rows, found=len(found), summary=summary, notes=tuple(notes))


def _vote(space: Neighbourhoods, labels: Codes, rivals: Mask) -> tuple[Codes, Doubles]:
    """Each row's strongest rival class, and its lead.

    The lead is the smaller of two: by head count, where a large class wins by its size, and with
    votes divided by class size, where one neighbour from a tiny class would win.
    """
    copies = np.bincount(space.place)[space.place]
    ballots = csr_array((1 / copies, (space.place, labels)))
    tallies = graph_of(space.nearest) @ ballots
    fits, leads = np.empty_like(labels), np.empty(len(labels))
    step, per_row = _VOTES_AT_ONCE // len(rivals), 1 / np.bincount(labels)
    for start in range(0, len(labels), step):
        part = slice(start, start + step)
        votes, is_rival = tallies[space.place[part]].toarray(), rivals[labels[part]]
        fits[part] = np.where(is_rival, votes, -1).argmax(axis=1)
        signs = np.where(is_rival, np.arange(len(rivals)) == fits[part, None], -1)
        leads[part] = np.minimum(
            *(np.vecdot(each, signs) / each.sum(axis=1) for each in (votes, votes * per_row))
        )
    return fits, leads
