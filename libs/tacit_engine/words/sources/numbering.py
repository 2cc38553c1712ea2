"""Tokenise documents in bulk, into word numbers."""

from array import array
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tacit_engine.arrays import Codes
from tacit_engine.progress import Progress
from tacit_engine.words.tokeniser import spaced, words_in
from tacit_engine.words.vocabulary import Vocabulary

_CACHED_PIECES = 2_000_000
_RENUMBERED_AT_ONCE = 1 << 22


class Numbering:
    """Arrow splits the text and finds its distinct pieces, so Python sees each piece only once."""

    def __init__(self) -> None:
        self._number_of: dict[str, int] = {}
        self._numbers_in: dict[bytes, tuple[int, ...]] = {}
        self._tokens = array("i")

    @property
    def n_words(self) -> int:
        return len(self._number_of)

    @property
    def n_tokens(self) -> int:
        return len(self._tokens)

    def add(self, texts: Sequence[str]) -> NDArray[np.int32]:
        """Append the documents' tokens, and return how many each has."""
        pieces = pc.ascii_split_whitespace(pa.array(map(spaced, texts), pa.string()))
        distinct = pieces.flatten().dictionary_encode()
        numbers = [self._numbers(piece) for piece in distinct.dictionary.cast("binary").to_pylist()]
        tokens = pa.array(numbers, pa.list_(pa.int32())).take(distinct.indices)
        self._tokens.frombytes(tokens.flatten().to_numpy().tobytes())
        if len(self._numbers_in) > _CACHED_PIECES:
            self._numbers_in.clear()
        ends: NDArray[np.int32] = tokens.offsets.take(pieces.offsets).to_numpy()
        return np.diff(ends)

    def finish(self, progress: Progress) -> tuple[Vocabulary, Codes]:
        """The words, commonest first and then in order of appearance, and the tokens to match."""
        tokens = np.frombuffer(self._tokens, np.int32)
        blocks = np.array_split(tokens, 1 + len(tokens) // _RENUMBERED_AT_ONCE)
        counts = np.zeros(self.n_words, np.int64)
        for block in blocks:
            counts += np.bincount(block, minlength=self.n_words)
        order = np.argsort(-counts, kind="stable")
        rank = np.argsort(order).astype(np.int32)
        for done, block in enumerate(blocks):
            progress(done / len(blocks), "Counting words")
            block[:] = rank[block]
        words = pa.array(list(self._number_of), pa.string()).take(order)
        return Vocabulary(pa.table({"word": words, "count": counts[order]})), tokens

    def _numbers(self, piece: bytes) -> tuple[int, ...]:
        numbers = self._numbers_in.get(piece)
        if numbers is None:
            known = self._number_of
            numbers = tuple([known.setdefault(word, len(known)) for word in words_in(piece)])
            self._numbers_in[piece] = numbers
        return numbers
