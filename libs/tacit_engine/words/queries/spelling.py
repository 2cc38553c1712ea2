"""Completions and spelling suggestions."""

from functools import lru_cache

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from tacit_engine.words.tokeniser import normalise
from tacit_engine.words.vocabulary import Vocabulary

_SHORTLIST = 150
_MOST_EDITS = 2
_BITS = 64


def completions(
    vocabulary: Vocabulary, prefix: str, count: int, known: int | None = None
) -> list[str]:
    """The commonest words that start with `prefix`, among the first `known`."""
    words = vocabulary.table["word"][:known]
    matches = words.filter(pc.starts_with(pc.utf8_lower(words), normalise(prefix)))
    return list(matches[:count].to_pylist())


def suggestions(
    vocabulary: Vocabulary, word: str, count: int = 3, known: int | None = None
) -> list[str]:
    """Words a slip or two away from `word`, among the first `known`: nearest, then commonest."""
    word = normalise(word)
    differences = np.bitwise_count(_signatures(vocabulary)[:, :known] ^ _sign([word]))
    unlike = differences.sum(axis=0, dtype=np.uint8)
    shortlist = np.argsort(unlike, kind="stable")[:_SHORTLIST].tolist()
    ranked = sorted(
        (_edit_distance(word, vocabulary.words[number].lower()), number) for number in shortlist
    )
    allowed = min(_MOST_EDITS, len(word) // 2)
    return [vocabulary.words[number] for edits, number in ranked if 0 < edits <= allowed][:count]


@lru_cache(maxsize=16)
def _signatures(vocabulary: Vocabulary) -> NDArray[np.uint64]:
    return _sign([word.lower() for word in vocabulary.words])


def _sign(words: list[str]) -> NDArray[np.uint64]:
    """3 × words of bit sets, which a slip barely changes: letters, adjacent letters and length."""
    text = "".join(f" {word}" for word in words) + " "
    letters = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    starts = np.cumsum(lengths + 1) - (lengths + 1)
    # The product ignores order, so that swapping two letters keeps their pair.
    scrambled = letters * np.uint32(0x9E3779B1) >> 16
    pairs = scrambled[:-1] * scrambled[1:] >> 12
    one = np.uint64(1)
    sets = [np.bitwise_or.reduceat(one << codes % _BITS, starts) for codes in (letters[:-1], pairs)]
    return np.stack([*sets, (one << np.minimum(lengths, _BITS - 1).astype(np.uint64)) - one])


def _edit_distance(first: str, second: str) -> int:
    """Insertions, deletions, replacements and swaps of adjacent letters."""
    if abs(len(first) - len(second)) > _MOST_EDITS:
        return _MOST_EDITS + 1
    before: list[int] = []
    above = list(range(len(second) + 1))
    for i, letter in enumerate(first):
        row = [i + 1]
        for j, other in enumerate(second):
            edits = min(above[j + 1] + 1, row[j] + 1, above[j] + (letter != other))
            if i and j and letter == second[j - 1] and other == first[i - 1]:
                edits = min(edits, before[j - 1] + 1)
            row.append(edits)
        before, above = above, row
    return above[-1]
