"""f_T: how much nearer an anchor lies to its synonyms than to its antonyms."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tacit_engine.arrays import Doubles, Mask
from tacit_engine.words.files.labels import Pair
from tacit_engine.words.scoring.outcomes import blocks_of, pseudo_values
from tacit_engine.words.vectors import WordVectors, rows_in
from tacit_engine.words.vocabulary import UNKNOWN

LEAST_SHARE = 0.5
"""The shared triples never shrink below this share of what the best-covered model knows."""


class Triple(NamedTuple):
    anchor: str
    synonym: str
    antonym: str


class TripleScores(NamedTuple):
    scores: list[float | None]
    """Each model's f_T on the shared triples. None for a model that knows too few of them."""
    outcomes: list[Doubles | None]
    """Likewise, with anchors as the units, since an anchor's triples share their words."""
    known: list[int]
    """How many of the triples each model knows."""
    shared: int
    total: int


def triples_of(pairs: Iterable[Pair], held_out: bool) -> list[Triple]:
    """Each anchor's synonyms × antonyms. A triple is held out if either of its pairs is."""
    labelled: defaultdict[tuple[str, str], list[Pair]] = defaultdict(list)
    for pair in pairs:
        labelled[pair.anchor, pair.kind].append(pair)
    triples = (
        Triple(anchor, synonym.word, antonym.word)
        for (anchor, kind), synonyms in labelled.items()
        if kind == "synonym"
        for synonym in synonyms
        for antonym in labelled.get((anchor, "antonym"), [])
        if (synonym.held_out or antonym.held_out) == held_out
    )
    return list(dict.fromkeys(triples))


def score_triples(models: Sequence[WordVectors], triples: Sequence[Triple]) -> TripleScores:
    """Score the models on the same triples, so that none gains by lacking the hard ones."""
    places: dict[str, int] = {}
    corners = np.array(
        [places.setdefault(word, len(places)) for triple in triples for word in triple], np.int32
    ).reshape(-1, 3)
    rows = rows_in(models, list(places))
    knows = np.all((rows != UNKNOWN)[:, corners], axis=2)
    compared, shared = _common_ground(knows)

    # A pair is in many triples, so it is measured once and weighted.
    pairs, uses = np.unique(
        corners[shared][:, [[0, 1], [0, 2]]].reshape(-1, 2), axis=0, return_inverse=True
    )
    blocks = blocks_of(corners[shared, 0])
    sizes = np.bincount(blocks)
    signs = np.tile([1.0, -1.0], len(blocks))
    weights = sparse.csr_array((signs, (np.repeat(blocks, 2), uses)), (len(sizes), len(pairs)))
    outcomes: list[Doubles | None] = [None] * len(models)
    for position in compared:
        units = models[position].units(rows[position])
        cosines = np.vecdot(units[pairs[:, 0]], units[pairs[:, 1]])
        outcomes[position] = pseudo_values(weights @ cosines, sizes)
    scores = [None if each is None else float(each.mean()) for each in outcomes]
    return TripleScores(scores, outcomes, knows.sum(axis=1).tolist(), len(blocks), len(triples))


def _common_ground(knows: Mask) -> tuple[list[int], Mask]:
    """The models to compare and the triples that they all know, from models × triples."""
    counts = knows.sum(axis=1)
    least = max(1, LEAST_SHARE * counts.max(initial=0))
    compared, shared = [], np.asarray(knows.any(axis=0))
    for position in np.argsort(-counts, kind="stable").tolist():
        if np.count_nonzero(narrowed := shared & knows[position]) >= least:
            compared.append(position)
            shared = narrowed
    return compared, shared
