"""With the same hyperparameters, the model is as good as gensim's."""

from itertools import pairwise

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec

from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.reading import read_corpus
from tacit_engine.words.training.trainer import train
from tests.engine.words.training.samples import METHODS, corpus_of, topic_purity, topical_documents

TOPICS = corpus_of(topical_documents())


def gensim_matrix(corpus, hyper):
    words = np.array(corpus.vocabulary.words, object)
    model = Word2Vec(
        [list(words[corpus.tokens[start:stop]]) for start, stop in pairwise(corpus.offsets)],
        sg=hyper.architecture == "skipgram",
        vector_size=hyper.size,
        workers=1,
        **hyper.model_dump(exclude={"architecture", "size", "lockf", "retro"}),
    )
    return model.wv[words[: len(model.wv)]]


@pytest.mark.parametrize(("alpha", "epochs"), [(0.025, 3), (0.1, 1)])
@pytest.mark.parametrize("method", METHODS)
def test_a_short_run_finds_planted_topics_as_well(method, alpha, epochs, device):
    hyper = Hyperparameters(size=20, alpha=alpha, epochs=epochs, **METHODS[method])
    ours, theirs = train(TOPICS, hyper, device=device).vectors.matrix, gensim_matrix(TOPICS, hyper)
    words = TOPICS.vocabulary.words
    assert topic_purity(words, ours) > topic_purity(words, theirs) - 0.02


@pytest.fixture(scope="module")
def austen(data):
    files = [(path.name, path) for path in sorted(data.glob("corpora/austen/*"))]
    return read_corpus(files, CorpusOptions())[0]


@pytest.mark.parametrize("method", ["skipgram-negative", "cbow-negative", "cbow-hs"])
def test_analogies_from_austen_are_as_good(austen, data, method, device):
    def accuracy(matrix):
        vectors = KeyedVectors(hyper.size)
        vectors.add_vectors(austen.vocabulary.words[: len(matrix)], matrix)
        return vectors.evaluate_word_analogies(data / "words" / "questions-words.txt")[0]

    hyper = Hyperparameters(size=50, alpha=0.05, epochs=3, **METHODS[method])
    ours, theirs = train(austen, hyper, device=device).vectors.matrix, gensim_matrix(austen, hyper)
    assert accuracy(ours) > accuracy(theirs) - 0.02 > 0.02


@pytest.mark.parametrize(
    "settings",
    [{"alpha": 0.2}, {"alpha": 0.1, "window": 50}, {"alpha": 0.1, "hs": True, "negative": 0}],
)
def test_high_learning_rates_that_gensim_survives_do_not_diverge(austen, settings, device):
    assert not train(austen, Hyperparameters(epochs=1, **settings), device=device).diverged
