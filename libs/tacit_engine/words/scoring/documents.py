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
        self._counts = lru_cache(maxsize=2)(self._count_words)
        self._averaging = lru_cache(maxsize=2)(self._weigh_words)

    def means(self, vectors: WordVectors, documents: Rows, products: Products = ON_CPU) -> Floats:
        """Documents × size: the mean vector of each one's known tokens, or zeros without any."""
        means = np.zeros((len(documents), vectors.matrix.shape[1]), np.float32)
        for part, members in self._members.items():
            if (wanted := members[documents]).any():
                averaging = self._averaging(part, vectors.vocabulary, len(vectors))
                places = np.cumsum(members) - 1
                sums = products.weighted_sums(averaging, vectors.matrix)
                means[wanted] = sums[places[documents[wanted]]]
        return np.nan_to_num(means, copy=False, posinf=0, neginf=0)

    def _fifth_of(self, documents: Mask) -> Mask:
        """The same fifth every time, with each label in proportion."""
        shuffled = np.random.default_rng(0).permutation(np.flatnonzero(documents))
        by_label = shuffled[np.argsort(self.labels[shuffled], kind="stable")]
        fifth = np.zeros_like(documents)
        fifth[by_label[_FOLDS - 1 :: _FOLDS]] = True
        return fifth

    def _count_words(self, part: str) -> sparse.csr_array:
        """The part's documents × the corpus's words."""
        members, lengths = self._members[part], np.diff(self._corpus.offsets)
        tokens = self._corpus.tokens[np.repeat(members, lengths)]
        starts = np.concatenate([[0], np.cumsum(lengths[members])])
        shape = len(starts) - 1, len(self._corpus.vocabulary)
        counts = sparse.csr_array((np.ones(len(tokens), np.float32), tokens, starts), shape)
        counts.sum_duplicates()
        return counts

    def _weigh_words(self, part: str, vocabulary: Vocabulary, known: int) -> sparse.csr_array:
        """Documents × a model's words: each word's share of the document's known tokens."""
        counts, own = self._counts(part), self._corpus.vocabulary
        rows = (
            counts.indices if vocabulary is own else vocabulary.numbers(own.words)[counts.indices]
        )
        kept = np.flatnonzero(among_first(rows, known) != UNKNOWN)
        starts = np.searchsorted(kept, counts.indptr)
        shape = counts.shape[0], known
        shares = sparse.csr_array((counts.data[kept], rows[kept], starts), shape)
        shares.data /= np.repeat(shares.sum(axis=1), np.diff(starts))
        return shares
