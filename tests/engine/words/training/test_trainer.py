import math
import threading

import numpy as np
import pytest

from tacit_engine.errors import InputError
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training import cbow, examples, skipgram
from tacit_engine.words.training.trainer import train
from tacit_engine.words.training.warmup import warm_up
from tacit_engine.words.vectors import WordVectors
from tests.engine.words.training.samples import (
    METHODS,
    corpus_of,
    topic_purity,
    topical_documents,
    vocabulary_of,
)

TOPICS = corpus_of(topical_documents())
every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def matrix_of(corpus=TOPICS, pretrained=None, **settings):
    return train(corpus, Hyperparameters(**settings), pretrained).vectors.matrix


def pretrained_vectors(size=20):
    """Knows three of the corpus's words and a stranger, in an order of its own, but not `b0`."""
    matrix = np.random.default_rng(0).normal(0, 0.3, (4, size))
    matrix[:, 0] = -0.0
    return WordVectors.of(vocabulary_of(["stranger", "j7", "_3", "a0", "b0"]), matrix)


SHARED = [TOPICS.vocabulary.index[word] for word in ("j7", "_3", "a0")]


@every_method
@pytest.mark.parametrize("threads", [1, 3])
def test_planted_topics_are_found(method, threads, device):
    words = TOPICS.vocabulary.words
    assert topic_purity(words, matrix_of(alpha=1e-9, epochs=1, **method)) < 0.2
    hyper = Hyperparameters(size=20, epochs=20, **method)
    training = train(TOPICS, hyper, threads=threads, device=device)
    assert topic_purity(words, training.vectors.matrix) > 0.95
    assert training.loss < math.log(2)
    assert not training.diverged


def test_the_vectors_are_those_of_the_commonest_words():
    corpus = corpus_of([list("aaabbc")])
    vectors = train(corpus, Hyperparameters(min_count=2, size=7)).vectors
    assert vectors.vocabulary is corpus.vocabulary
    assert vectors.matrix.shape == (2, 7)


@every_method
def test_the_seed_alone_decides_the_vectors(method):
    first, again, other = (matrix_of(seed=seed, **method) for seed in (1, 1, 2))
    assert first.tobytes() == again.tobytes()
    assert not np.allclose(first, other)


@every_method
@pytest.mark.parametrize("length", [10_001, 12_000, 45_000])
def test_a_word_at_the_end_of_a_very_long_line_is_trained(method, length):
    corpus = corpus_of([[*(f"w{n % 100}" for n in range(length - 1)), "last"]])
    settings = {"min_count": 1, "sample": 0, "epochs": 1, "window": 1, **method}
    untrained = matrix_of(corpus, alpha=1e-12, **settings)
    last = corpus.vocabulary.index["last"]
    assert abs(matrix_of(corpus, **settings)[last] - untrained[last]).max() > 1e-4


@every_method
def test_alpha_5_diverges_stops_early_and_leaves_finite_vectors(method):
    statuses = []
    training = train(TOPICS, Hyperparameters(alpha=5, **method), report=statuses.append)
    assert training.diverged
    assert (statuses[-1].epoch, statuses[-1].seconds_left) == (1, 0)
    assert np.isfinite(training.vectors.norms).all()
    assert 1 < training.loss < math.inf


@every_method
def test_overflow_is_a_divergence_too(method):
    huge = WordVectors(TOPICS.vocabulary, np.full((50, 20), 3e38, np.float32), np.ones(50))
    training = train(TOPICS, Hyperparameters(size=20, alpha=10, **method), huge)
    assert training.diverged
    assert np.isfinite(training.vectors.norms).all()
    assert math.isfinite(training.loss)


@every_method
def test_lockf_0_leaves_shared_words_bit_identical_and_trains_the_others(method):
    pretrained = pretrained_vectors()
    matrix = matrix_of(pretrained=pretrained, size=20, lockf=0, epochs=20, **method)
    assert matrix[SHARED].tobytes() == pretrained.matrix[1:].tobytes()
    assert topic_purity(TOPICS.vocabulary.words, matrix) > 0.9
    assert np.linalg.norm(matrix[TOPICS.vocabulary.index["b0"]]) > 0.5


def test_shared_words_move_further_as_lockf_rises():
    pretrained = pretrained_vectors()
    ends = [matrix_of(pretrained=pretrained, size=20, lockf=lockf) for lockf in (0.01, 0.1, 1)]
    little, more, most = (np.linalg.norm(end[SHARED] - pretrained.matrix[1:]) for end in ends)
    assert 0 < little < more < most


def test_lockf_does_nothing_without_a_pretrained_model():
    assert np.array_equal(matrix_of(lockf=0), matrix_of(lockf=1))


def test_a_pretrained_model_of_another_width_is_refused_by_name():
    with pytest.raises(InputError, match=r"has size 50, .* size 100\. Set size=50"):
        matrix_of(pretrained=pretrained_vectors(size=50))


@every_method
def test_documents_of_one_word_teach_nothing_and_break_nothing(method):
    corpus = corpus_of([["a"], ["b"]] * 5)
    training = train(corpus, Hyperparameters(**method))
    assert abs(training.vectors.matrix).max() <= 1 / 100
    assert training.loss == math.log(2)


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_the_largest_settings_fit_the_buffers(architecture):
    words = [f"w{n % 500}" for n in range(10_000)]
    corpus = corpus_of([words[1:], words])
    hyper = Hyperparameters(
        architecture=architecture, size=2, window=50, negative=50, hs=True, sample=0, epochs=1
    )
    assert np.isfinite(train(corpus, hyper).vectors.matrix).all()


def test_progress_and_status_reach_the_end():
    fractions, statuses = [], []
    training = train(
        TOPICS,
        Hyperparameters(epochs=3),
        progress=lambda fraction, _: fractions.append(fraction),
        report=statuses.append,
    )
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert (statuses[-1].epoch, statuses[-1].seconds_left) == (3, 0)
    assert statuses[-1].loss == training.loss
    assert training.words_per_second * training.seconds == pytest.approx(3 * len(TOPICS.tokens))


def test_progress_cancels_by_raising_and_leaves_no_thread_behind():
    def cancel_once_started(fraction, stage):
        if fraction > 0:
            raise TimeoutError

    hours = Hyperparameters(size=1024, window=50, negative=50, epochs=1000)
    with pytest.raises(TimeoutError):
        train(TOPICS, hours, threads=2, progress=cancel_once_started)
    assert not any(thread.name.startswith("word2vec") for thread in threading.enumerate())


def test_no_setting_compiles_anything_after_the_warm_up():
    warm_up()
    for size, method in enumerate(METHODS.values(), start=30):
        matrix_of(size=size, window=size, seed=2**31 - 1, epochs=1, **method)
    kernels = skipgram.train_skipgram, cbow.train_cbow, examples.thin, examples._fill
    assert [len(kernel.signatures) for kernel in kernels] == [1, 1, 1, 1]
