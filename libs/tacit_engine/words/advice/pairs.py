"""What to label next: pairs that look related, and on which the leading models disagree."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from tacit_engine.arrays import Codes, Floats
from tacit_engine.words.advice.nearness import Nearness, best_columns, shared_rows
from tacit_engine.words.files.labels import Pair
from tacit_engine.words.tokeniser import tokenise
from tacit_engine.words.vectors import WordVectors

LEADERS = 6
LEAST_DISAGREEMENT = 0.1
"""Seeds alone seldom move a common pair's cosine this far."""
_POOL = 10_000
_FUNCTION_WORDS = 0.01
"""The commonest share of the pool, which has neither synonyms nor antonyms to speak of."""
_ANCHORS = 300
_NEIGHBOURS = 10
_PER_ANCHOR = 3
_CHANCE_DEVIATIONS = 5


class Candidate(NamedTuple):
    anchor: str
    word: str
    cosines: list[float]
    """In each leader."""
    disagreement: float
    """The range of those, once each is measured from the anchor's other neighbours."""
    priority: int
    """0 if the anchor is one already, 1 if it is another labelled word, and otherwise 2."""


def disputed(
    leaders: Sequence[WordVectors],
    labels: Sequence[Pair],
    skipped: Collection[tuple[str, str]],
    count: int,
) -> list[Candidate]:
    """The candidates to ask about, with those of an anchor together."""
    contested = [
        each
        for each in candidates(leaders, labels, skipped)
        if each.disagreement >= LEAST_DISAGREEMENT
    ]
    return queued(sorted(contested, key=lambda each: (each.priority, -each.disagreement)), count)


def queued(ordered: Sequence[Candidate], count: int) -> list[Candidate]:
    """The first `count`, with no pair twice and only a few for each anchor, grouped by anchor."""
    chosen: dict[frozenset[str], Candidate] = {}
    uses: Counter[str] = Counter()
    for each in ordered:
        pair = frozenset((each.anchor, each.word))
        if len(chosen) < count and uses[each.anchor] < _PER_ANCHOR and pair not in chosen:
            chosen[pair] = each
            uses[each.anchor] += 1
    places = {anchor: place for place, anchor in enumerate(uses)}
    return sorted(chosen.values(), key=lambda each: places[each.anchor])


def candidates(
    leaders: Sequence[WordVectors], labels: Sequence[Pair], skipped: Collection[tuple[str, str]]
) -> list[Candidate]:
    """Anchors with the words that the leaders put nearest on average, unless already asked.

    No word of a held-out label takes part, since an answer could reveal that label, replace it,
    or join it in a held-out triple.
    """
    held_out = {word for label in labels if label.held_out for word in (label.anchor, label.word)}
    known = [label for label in labels if not label.held_out]
    priorities = {label.word: 1 for label in known} | {label.anchor: 0 for label in known}
    asked = {frozenset(pair) for pair in (*skipped, *((each.anchor, each.word) for each in known))}

    words, units = _askable(leaders, priorities, held_out)
    if len(words) <= 2 * _NEIGHBOURS:
        return []
    groups = np.array([priorities.get(word, 2) for word in words])
    # Words like the labelled ones are the likeliest to have opposites, and to matter.
    labelled = units[0][groups < 2][:_ANCHORS]
    order = np.lexsort((-(units[0] @ labelled.T).max(axis=1, initial=-1), groups))
    # Once an anchor's neighbours have been asked about, it makes room for another.
    uses = Counter(word for pair in asked for word in pair)
    anchors = np.array([at for at in order if uses[words[at]] < _NEIGHBOURS][:_ANCHORS], np.int32)

    anchors, near = _consensus(units, anchors)
    cosines = np.array([np.matvec(each[near], each[anchors]) for each in units])
    # f_T is a difference of an anchor's cosines, so what they all share cannot move it.
    spread = np.ptp(cosines - np.median(cosines, axis=2, keepdims=True), axis=0)
    return [
        Candidate(
            words[anchor],
            words[word],
            cosines[:, row, column].tolist(),
            float(spread[row, column]),
            int(groups[anchor]),
        )
        for row, anchor in enumerate(anchors.tolist())
        for column, word in enumerate(near[row].tolist())
        if frozenset((words[anchor], words[word])) not in asked
    ]


def _askable(
    leaders: Sequence[WordVectors], labelled: Collection[str], barred: Collection[str]
) -> tuple[list[str], list[Floats]]:
    """The common words, spelt as labels are, and their unit vectors in each leader."""
    spellings, rows = shared_rows(leaders, _POOL)
    places: dict[str, int] = {}
    for at, parts in enumerate(map(tokenise, spellings)):
        if len(parts) == 1 and parts[0] not in barred:
            places.setdefault(parts[0], at)
    common = _FUNCTION_WORDS * len(spellings)
    kept = {word: at for word, at in places.items() if at >= common or word in labelled}
    rows = rows[:, list(kept.values())]
    return list(kept), [leader.units(own) for leader, own in zip(leaders, rows, strict=True)]


def _consensus(units: list[Floats], anchors: Codes) -> tuple[Codes, Codes]:
    """The anchors on which the models agree beyond chance, and each one's nearest words."""
    models, words = len(units), len(units[0])
    total = np.zeros((len(anchors), words), np.float32)
    for each in units:
        total += Nearness(each).of(each[anchors])
    own = np.arange(len(anchors)), anchors
    total[own] = 0
    # Each model's row has variance 1, so the rest of the sum's is their correlation.
    correlation = (total.var(axis=1) - models) / (models * (models - 1))
    agreed = correlation > _CHANCE_DEVIATIONS / np.sqrt(words * models * (models - 1) / 2)
    total[own] = -np.inf
    return anchors[agreed], best_columns(total, _NEIGHBOURS)[agreed].astype(np.int32)
