"""The labelled documents: which are fitted, which are scored, and their mean word vectors."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from tacit_engine.arrays import Codes, Floats, Mask, Rows
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.scoring.products import ON_CPU, Products
from tacit_engine.words.vectors import WordVectors, among_first
from tacit_engine.words.vocabulary import UNKNOWN, Vocabulary

_UNLABELLED = -1
_FOLDS = 5
_BLOCK_TOKENS = 1 << 22


class Split(NamedTuple):
    """Positions in the corpus's table of documents."""

    fitted: Rows
    scored: Rows


class LabelledDocuments:
    """Holds what the models of one corpus share, so that each pays for one sparse product."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        names = corpus.documents["label"].cast(pa.string())
        codes = pc.index_in(names, pc.unique(names).drop_null()).fill_null(_UNLABELLED)
        self.labels: Codes = np.asarray(codes)

        labelled = self.labels != _UNLABELLED
        splits = corpus.documents["split"].cast(pa.string())
        train, test = (
            labelled & np.asarray(pc.equal(splits, name).fill_null(False))
            for name in ("train", "test")
        )
        if not test.any():
            test = self._fifth_of(train)
            train &= ~test
        fifth = self._fifth_of(train)
        self.validation = Split(np.flatnonzero(train & ~fifth), np.flatnonzero(fifth))
        """The training documents, of which a fixed fifth is scored."""
        self.final = Split(np.flatnonzero(train), np.flatnonzero(test))

        self._members = {"train": train, "test": test}
        self._averaging = lru_cache(maxsize=2)(self._weigh_words)

    def means(self, vectors: WordVectors, documents: Rows, products: Products = ON_CPU) -> Floats:
        """Documents × size: the mean vector of each one's known tokens, or zeros without any."""
        means = np.zeros((len(documents), vectors.matrix.shape[1]), np.float32)
        for part, members in self._members.items():
            if (wanted := members[documents]).any():
                blocks = self._averaging(part, vectors.vocabulary, len(vectors))
                places = np.cumsum(members) - 1
                sums = np.vstack([products.weighted_sums(each, vectors.matrix) for each in blocks])
                means[wanted] = sums[places[documents[wanted]]]
        return np.nan_to_num(means, copy=False, posinf=0, neginf=0)

    def _fifth_of(self, documents: Mask) -> Mask:
        """The same fifth every time, with each label in proportion."""
        shuffled = np.random.default_rng(0).permutation(np.flatnonzero(documents))
        by_label = shuffled[np.argsort(self.labels[shuffled], kind="stable")]
        fifth = np.zeros_like(documents)
        fifth[by_label[_FOLDS - 1 :: _FOLDS]] = True
        return fifth

    def _weigh_words(self, part: str, vocabulary: Vocabulary, known: int) -> list[sparse.csr_array]:
        """The part's documents × a model's words, in blocks that each take little room to make."""
        corpus = self._corpus
        spelling = _spelling(corpus.vocabulary, vocabulary, known)
        texts = pa.LargeListArray.from_arrays(corpus.offsets, corpus.tokens)
        members = np.flatnonzero(self._members[part])
        blocks = np.cumsum(np.diff(corpus.offsets)[members]) // _BLOCK_TOKENS
        return [
            _shares(texts.take(block), spelling)
            for block in np.split(members, 1 + np.flatnonzero(np.diff(blocks)))
        ]


def _spelling(own: Vocabulary, vocabulary: Vocabulary, known: int) -> sparse.csr_array:
    """The corpus's words × those of a model, with a 1 where they are the same."""
    if vocabulary is own:
        return sparse.eye_array(len(own), known, dtype=np.float32, format="csr")
    rows = among_first(vocabulary.numbers(own.words), known)
    words = np.flatnonzero(rows != UNKNOWN).astype(np.int32)
    ones = np.ones(len(words), np.float32)
    return sparse.csr_array((ones, (words, rows[words])), (len(own), known))


def _shares(texts: pa.LargeListArray, spelling: sparse.csr_array) -> sparse.csr_array:
    """Each word's share of its document's known tokens."""
    tokens, starts = texts.flatten().to_numpy(), texts.offsets.to_numpy().astype(np.int32)
    shape = len(texts), spelling.shape[0]
    # The product also adds up a word's repeats, and needs no sorting for that.
    shares = sparse.csr_array((np.ones(len(tokens), np.float32), tokens, starts), shape) @ spelling
    shares.data /= np.repeat(shares.sum(axis=1), np.diff(shares.indptr))
    return shares
