"""Show a corpus's tokens: its opening documents, and a word in its contexts."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from tacit_engine.model import Model
from tacit_engine.words.corpus import Corpus

_CONTEXT_TOKENS = 10
_SCANNED_AT_ONCE = 1 << 18


class Example(Model):
    """One occurrence of a word, with the tokens on each side of it in its document."""

    before: str
    word: str
    after: str


def preview(corpus: Corpus, documents: int = 5, tokens: int = 60) -> list[list[str]]:
    """The first tokens of the first documents."""
    bounds = [0, *corpus.documents["end"][:documents].to_pylist()]
    return [_words(corpus, start, min(end, start + tokens)) for start, end in pairwise(bounds)]


def examples(corpus: Corpus, word_number: int, count: int = 5) -> list[Example]:
    """The word's first occurrence in each of the first `count` documents that have it."""
    return [
        Example(
            before=" ".join(_words(corpus, max(start, at - _CONTEXT_TOKENS), at)),
            word=_words(corpus, at, at + 1)[0],
            after=" ".join(_words(corpus, at + 1, min(end, at + 1 + _CONTEXT_TOKENS))),
        )
        for start, at, end in islice(_occurrences(corpus, word_number), count)
    ]


def _occurrences(corpus: Corpus, word_number: int) -> Iterator[tuple[int, int, int]]:
    """For each document with the word: its start, the word's first position, and its end."""
    tokens, offsets, position = corpus.tokens, corpus.offsets, 0
    while position < len(tokens):
        matches = tokens[position : position + _SCANNED_AT_ONCE] == word_number
        first = int(matches.argmax())
        if not matches[first]:
            position += len(matches)
            continue
        at = position + first
        following = np.searchsorted(offsets, at, side="right")
        position = int(offsets[following])
        yield int(offsets[following - 1]), at, position


def _words(corpus: Corpus, start: int, end: int) -> list[str]:
    # Taken from the table, so that a large vocabulary is not turned into Python strings first.
    return list(corpus.vocabulary.table["word"].take(corpus.tokens[start:end]).to_pylist())
