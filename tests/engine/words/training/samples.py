"""Small corpora and vectors, made on the spot."""

from collections import Counter

import numpy as np
import pyarrow as pa

from tacit_engine.words.corpus import Corpus
from tacit_engine.words.vocabulary import Vocabulary

METHODS = {
    f"{architecture}-{name}": {"architecture": architecture, **settings}
    for architecture in ("skipgram", "cbow")
    for name, settings in {
        "negative": {},
        "hs": {"hs": True, "negative": 0},
        "both": {"hs": True},
    }.items()
}


def vocabulary_of(counts):
    words, numbers = zip(*Counter(counts).most_common(), strict=True)
    return Vocabulary(pa.table({"word": words, "count": numbers}))


def corpus_of(documents):
    words = [word for document in documents for word in document]
    vocabulary = vocabulary_of(words)
    tokens = np.array([vocabulary.index[word] for word in words], np.int32)
    ends = np.cumsum([len(document) for document in documents])
    return Corpus(vocabulary, pa.table({"token": tokens}), pa.table({"end": ends}))


def topical_documents(count=1500):
    """Each document mixes one of ten topics' words, `a0` to `j29`, with words of no topic."""
    random = np.random.default_rng(0)
    return [
        [f"{random.choice([topic, '_'])}{number}" for number in random.integers(30, size=20)]
        for topic in random.choice(list("abcdefghij"), count)
    ]


def topic_purity(words, matrix):
    """The share of the topic words' ten nearest neighbours that have the same topic."""
    topics = np.array([word[0] for word in words])
    units = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    nearest = np.argsort(-units @ units.T)[:, 1:11]
    return (topics[nearest] == topics[:, None])[topics != "_"].mean()
