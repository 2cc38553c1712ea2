"""Where two models differ: the words whose neighbours in one lie far away in the other."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.special import stdtr

from tacit_engine.arrays import Doubles, Floats, Mask, Rows
from tacit_engine.model import Model
from tacit_engine.wording import counted
from tacit_engine.words.advice.entrants import FALSE_ALARM
from tacit_engine.words.advice.nearness import Nearness, best_columns, shared_rows
from tacit_engine.words.vectors import WordVectors

MAX_WORDS = 50_000
NEIGHBOURS = 10
_POOL = 5000
"""Neighbours are drawn from this many of the commonest words, since rare ones are mostly noise."""
_FEWEST_WORDS = 50
_WORDS_AT_ONCE = 256
_BAND = 250
"""The fewest words from which the usual drift at a frequency is estimated."""
_LEAST_DRIFT = 1.0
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
    unusual: bool
    """The drift is at least 1, and the score is beyond what chance gives among so many words."""
    first: list[Near]
    second: list[Near]


class Differences(Model):
    words: list[Difference]
    """The unusual ones first, and then by score."""
    compared: int
    unusual: int
    overlap: float | None
    """The mean share of a word's neighbours that both models list."""
    summary: str


def differences(
    first: WordVectors, second: WordVectors, among: int, count: int, unusual_only: bool = True
) -> Differences:
    """Rank the `among` commonest words that both models know, and describe the top `count`."""
    words, rows = shared_rows([first, second], among)
    if len(words) < _FEWEST_WORDS:
        summary = f"These models share {counted(len(words), 'word')}, too few to compare."
        return Differences(words=[], compared=len(words), unusual=0, overlap=None, summary=summary)
    units = [model.units(own) for model, own in zip((first, second), rows, strict=True)]
    drift, tightness, lists = _drift(units)
    usual, scores, chances = _against_peers(drift)
    # A word that is near to nothing in either model changes neighbours at the least nudge.
    settled = tightness >= _among_peers(tightness, partial(np.quantile, q=_LOOSEST))
    unusual = _discoveries(chances) & (drift >= _LEAST_DRIFT) & settled
    shared = lists[0][:, :, None] == lists[1][:, None, :]

    def near(word: int, side: int) -> list[Near]:
        own, also = lists[side][word], shared[word].any(axis=1 - side)
        cosines = units[side][own] @ units[side][word]
        return [
            Near(word=words[own[at]], similarity=cosines[at], shared=also[at])
            for at in np.argsort(-cosines)
        ]

    found, overlap = int(unusual.sum()), float(shared.sum() / lists[0].size)
    described = [
        Difference(
            word=words[at],
            rank=at + 1,
            drift=drift[at],
            usual=usual[at],
            score=scores[at],
            unusual=unusual[at],
            first=near(at, 0),
            second=near(at, 1),
        )
        for at in np.lexsort((-scores, ~unusual))[: min(count, found) if unusual_only else count]
    ]
    summary = (
        f"They share {overlap:.0%} of a word's neighbours. Of {len(words):,} words, "
        f"{found or 'none'} {'differ' if found > 1 else 'differs'} far more than others as frequent."
    )
    return Differences(
        words=described, compared=len(words), unusual=found, overlap=overlap, summary=summary
    )


def _drift(units: list[Floats]) -> tuple[Doubles, Doubles, Rows]:
    """Each word's drift, how near its neighbours are at best, and them as 2 × words × neighbours."""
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


def _against_peers(drift: Doubles) -> tuple[Doubles, Doubles, Doubles]:
    """The usual drift at each word's frequency, its score, and the chance of so high a score."""
    usual = _among_peers(drift, np.median)
    # Drifts are skewed, so their spread is measured on the upper side.
    spread = (_among_peers(drift, partial(np.quantile, q=0.95)) - usual) / 1.645
    scores = (drift - usual) / np.maximum(spread, _LEAST_SPREAD)
    # A spread from two quantiles is as uncertain as one from a quarter as many words.
    return usual, scores, stdtr(_among_peers(drift, len) / 4, -scores)


def _among_peers(values: Doubles, statistic: Callable[[Doubles], Any]) -> Doubles:
    """For each word, a statistic of the words about as frequent."""
    edges = [0]
    while (edge := max(edges[-1] + _BAND, edges[-1] * 5 // 4)) <= len(values) - _BAND:
        edges.append(edge)
    bands = np.split(values, edges[1:])
    centres = [start + len(band) / 2 for start, band in zip(edges, bands, strict=True)]
    return np.interp(np.arange(len(values)), centres, [statistic(band) for band in bands])


def _discoveries(chances: Doubles) -> Mask:
    """Benjamini and Hochberg's rule."""
    ordered = np.sort(chances)
    passing = ordered[ordered <= FALSE_ALARM * np.arange(1, len(ordered) + 1) / len(ordered)]
    return np.asarray(chances <= passing.max(initial=-1))
