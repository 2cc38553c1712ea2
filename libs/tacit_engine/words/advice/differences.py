"""Where two models differ: the words whose neighbours in one lie far away in the other."""

from typing import Literal, TypeAlias

import numpy as np
from scipy.special import stdtr

from tacit_engine.arrays import Doubles, Floats, Mask, Rows
from tacit_engine.model import Model
from tacit_engine.wording import counted
from tacit_engine.words.advice.entrants import FALSE_ALARM
from tacit_engine.words.advice.nearness import Nearness, best_columns, shared_rows
from tacit_engine.words.vectors import WordVectors

Listing: TypeAlias = Literal["unusual", "large", "all"]

MAX_WORDS = 50_000
NEIGHBOURS = 10
_POOL = 5000
"""Neighbours are drawn from this many of the commonest words, since rare ones are mostly noise."""
_FEWEST_WORDS = 50
_WORDS_AT_ONCE = 256
_BAND = 250
"""The fewest words from which the usual drift at a frequency is estimated."""
_LEAST_SCORE = 3
_LEAST_EXCESS = 1.2
"""Between two seeds of one setting, no word's drift exceeded the usual by much more than 1."""
_LEAST_SPREAD = 0.05
_LOOSEST = 0.1


class Near(Model):
    word: str
    similarity: float
    shared: bool
    """Whether the other model's list has it too."""


class Difference(Model):
    word: str
    rank: int
    """Its place among the compared words by frequency, from 1."""
    drift: float
    """How much farther each model puts the other's neighbours than that model does, in standard
    deviations of the word's cosines."""
    usual: float
    """The median drift of words about as frequent."""
    score: float
    """How far the drift exceeds that, in standard deviations among those words."""
    large: bool
    """The drift exceeds the usual by more than another seed would make it."""
    unusual: bool
    """It is large, and the score is beyond what chance gives among so many words."""
    first: list[Near]
    second: list[Near]


class Differences(Model):
    words: list[Difference]
    """The large ones first, and then by score."""
    compared: int
    overlap: float | None
    """The mean share of a word's neighbours that both models list."""
    summary: str


def differences(
    first: WordVectors, second: WordVectors, among: int, count: int, listing: Listing = "unusual"
) -> Differences:
    """Rank the `among` commonest words that both models know, and describe the top `count`."""
    words, rows = shared_rows([first, second], among)
    if len(words) < _FEWEST_WORDS:
        summary = f"These models share {counted(len(words), 'word')}, too few to compare."
        return Differences(words=[], compared=len(words), overlap=None, summary=summary)
    units = [model.units(own) for model, own in zip((first, second), rows, strict=True)]
    drift, tightness, lists = _drift(units)
    usual, scores, large, unusual = _against_peers(drift, tightness)
    shared = lists[0][:, :, None] == lists[1][:, None, :]

    def near(word: int, side: int) -> list[Near]:
        own, also = lists[side][word], shared[word].any(axis=1 - side)
        cosines = units[side][own] @ units[side][word]
        return [
            Near(word=words[own[at]], similarity=cosines[at], shared=also[at])
            for at in np.argsort(-cosines)
        ]

    listed = {"unusual": unusual, "large": large, "all": np.ones_like(large)}[listing]
    order = np.lexsort((-scores, ~large))
    described = [
        Difference(
            word=words[at],
            rank=at + 1,
            drift=drift[at],
            usual=usual[at],
            score=scores[at],
            large=large[at],
            unusual=unusual[at],
            first=near(at, 0),
            second=near(at, 1),
        )
        for at in order[listed[order]][:count]
    ]
    overlap = float(shared.sum() / lists[0].size)
    summary = f"They share {overlap:.0%} of a word's neighbours, over {len(words):,} words. " + (
        f"{counted(int(unusual.sum()), 'word differs', 'words differ')} beyond chance."
        if unusual.any()
        else "No word differs more than chance could explain."
    )
    return Differences(words=described, compared=len(words), overlap=overlap, summary=summary)


def _drift(units: list[Floats]) -> tuple[Doubles, Doubles, Rows]:
    """Each word's drift, its neighbours' nearness at best, and the lists: 2 × words × 10."""
    pools = [Nearness(each[:_POOL]) for each in units]
    drift, tightness = np.empty((2, len(units[0])))
    lists = np.empty((2, len(drift), NEIGHBOURS), np.int64)
    for start in range(0, len(drift), _WORDS_AT_ONCE):
        some = slice(start, start + _WORDS_AT_ONCE)
        first, second = (pool.of(own[some]) for pool, own in zip(pools, units, strict=True))
        for side, nearness in enumerate((first, second)):
            np.fill_diagonal(nearness[:, start:], -np.inf)
            lists[side, some] = best_columns(nearness, NEIGHBOURS)
        at_home, abroad = (
            np.array(
                [np.take_along_axis(*pair, 1) for pair in zip(judges, lists[:, some], strict=True)]
            )
            for judges in ((first, second), (second, first))
        )
        drift[some] = (at_home - abroad).mean(axis=(0, 2))
        tightness[some] = at_home.mean(axis=2).max(axis=0)
    return drift, tightness, lists


def _against_peers(drift: Doubles, tightness: Doubles) -> tuple[Doubles, Doubles, Mask, Mask]:
    """The usual drift at each word's frequency, its score, and which are large and unusual."""
    usual = _among_peers(drift, 0.5)
    # Drifts are skewed, so their standard deviation is taken from the upper side.
    spread = (_among_peers(drift, 0.95) - usual) / 1.645
    scores = (drift - usual) / np.maximum(spread, _LEAST_SPREAD)
    # A word that is near to nothing in either model changes neighbours at the least nudge.
    settled = tightness >= _among_peers(tightness, _LOOSEST)
    large = settled & (scores >= _LEAST_SCORE) & (drift - usual >= _LEAST_EXCESS)
    # A spread from two quantiles is as uncertain as one from a quarter as many words.
    chances = stdtr(min(len(drift), _BAND) / 4, -scores)
    return usual, scores, large, large & (chances <= FALSE_ALARM / len(drift))


def _among_peers(values: Doubles, quantile: float) -> Doubles:
    """For each word, a quantile among the words about as frequent."""
    edges = [0]
    while (edge := max(edges[-1] + _BAND, edges[-1] * 5 // 4)) <= len(values) - _BAND:
        edges.append(edge)
    bands = np.split(values, edges[1:])
    centres = [start + len(band) / 2 for start, band in zip(edges, bands, strict=True)]
    quantiles = [np.quantile(band, quantile) for band in bands]
    return np.asarray(np.interp(np.arange(len(values)), centres, quantiles))
