"""Small models, corpora and labels."""

import numpy as np
import pyarrow as pa
from gensim.models import KeyedVectors

from tacit_engine.words.corpus import Corpus
from tacit_engine.words.files.labels import Pair
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import Vocabulary


def numbered(count):
    return [f"w{number}" for number in range(count)]


def vocabulary_of(words, counts=None):
    counts = pa.array([None] * len(words) if counts is None else counts, pa.int64())
    return Vocabulary(pa.table({"word": words, "count": counts}))


def random_model(vocabulary, known=None, size=12, seed=0):
    """Read-only, as a memory-mapped model is."""
    matrix = np.random.default_rng(seed).normal(size=(known or len(vocabulary), size))
    return WordVectors.from_table(vocabulary, WordVectors.of(vocabulary, matrix).to_table())


def model_of(vectors):
    return WordVectors.of(vocabulary_of(list(vectors)), np.array(list(vectors.values())))


def in_gensim(model):
    keyed = KeyedVectors(model.matrix.shape[1])
    keyed.add_vectors(model.vocabulary.words[: len(model)], model.matrix)
    return keyed


def corpus_of(vocabulary, documents, labels=None, splits=None):
    def optional(values):
        return pa.array(values or [None] * len(documents), pa.string()).dictionary_encode()

    ends = np.cumsum([len(document) for document in documents])
    return Corpus(
        vocabulary,
        pa.table({"token": np.concatenate(documents).astype(np.int32)}),
        pa.table({"end": ends, "label": optional(labels), "split": optional(splits)}),
    )


def labels(anchor, synonyms="", antonyms="", held_out=False):
    return [
        Pair(anchor=anchor, word=word, kind=kind, held_out=held_out)
        for kind, words in (("synonym", synonyms), ("antonym", antonyms))
        for word in words.split()
    ]
