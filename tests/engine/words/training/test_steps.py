"""The examples against word2vec's definition, and the kernels against plain NumPy."""

import os
import platform
import subprocess
import sys
from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy.special import expit

from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.descent import Descent
from tacit_engine.words.training.examples import NOISE_GAP, TILE, ExampleMaker
from tacit_engine.words.training.schedule import batches
from tacit_engine.words.training.tables import make_tables
from tacit_engine.words.training.weights import initial_weights
from tests.engine.words.training.samples import METHODS, corpus_of


def first_batch(documents, thread=0, threads=1, **settings):
    corpus = corpus_of(documents)
    hyper = Hyperparameters(**{"sample": 0, "min_count": 1} | settings)
    counts = corpus.vocabulary.counts
    tables = make_tables(counts[counts >= hyper.min_count], hyper, threads)
    maker = ExampleMaker(corpus.tokens, tables, hyper, thread)
    return maker.make(next(batches(corpus.offsets, hyper))), tables, hyper


def listed(examples):
    """Each example's context words, targets and signs."""
    for index in range(len(examples.upcoming)):
        words = slice(*examples.context_bounds[index : index + 2])
        targets = slice(*examples.target_bounds[index : index + 2])
        yield examples.contexts[words], examples.targets[targets], examples.signs[targets]


def pairs(examples):
    return [(word, targets[0]) for words, targets, _ in listed(examples) for word in words]


@pytest.mark.parametrize("alpha", [0.025, 0.2, 1])
def test_a_word_at_distance_d_is_in_the_window_with_a_falling_chance(alpha):
    examples, *_ = first_batch([[f"w{n}" for n in range(8000)]], window=4, alpha=alpha)
    distances = Counter(int(word - centre) for word, centre in pairs(examples))
    expected = {side * d: (5 - d) / 4 * 8000 for d in range(1, 5) for side in (-1, 1)}
    assert distances == pytest.approx(expected, rel=0.05)


def test_no_window_crosses_a_document_boundary():
    examples, *_ = first_batch([["a", "b"], ["c"], [], ["d", "e"]])
    assert pairs(examples) == [(1, 0), (0, 1), (4, 3), (3, 4)]


def test_windows_close_over_rare_words():
    examples, *_ = first_batch([["a", "x", "y", "b"], ["a"], ["b"]], window=1, min_count=2)
    assert pairs(examples) == [(1, 0), (0, 1)]


def test_frequent_words_are_thinned_and_noise_is_never_the_word_itself():
    documents = [["a"] * 8100 + ["b"] * 1600 + ["c"] * 100]
    examples, *_ = first_batch(documents, sample=0.05, negative=47)
    rows = np.array([targets for _, targets, _ in listed(examples)])
    signs = np.array([signs for *_, signs in listed(examples)])
    ratios = 0.05 * 9800 / np.array([8100, 1600])
    kept = [*(ratios**0.5 + ratios) * [8100, 1600], 100]
    assert np.bincount(rows[:, 0]) == pytest.approx(kept, rel=0.05)
    shares = np.bincount(rows[:, 1:].ravel()) / rows[:, 1:].size
    assert shares == pytest.approx(np.array([27, 8, 1]) / 36, abs=0.01)
    assert (signs[:, 0] == 1).all()
    assert (signs[:, 1:] == np.where(rows[:, 1:] == rows[:, :1], 0, -1)).all()


def test_hs_with_negatives_asks_for_the_path_and_then_the_word_in_rows_of_their_own():
    examples, tables, _ = first_batch([list("aaaabbcd")], hs=True, negative=2)
    _, targets, signs = list(listed(examples))[4]
    # The word b is under the second fork and the root, and the words' rows follow the three forks'.
    assert targets[:3].tolist() == [1, 2, 3 + 1]
    assert signs[:3].tolist() == [*tables.paths.turns[1, :2], 1]
    assert (targets[3:5] >= 3).all()
    assert signs[5:].tolist() == [0]


@pytest.mark.parametrize("method", ["cbow-negative", "cbow-hs", "cbow-both"])
def test_threads_share_every_row_but_equal_copies_of_the_hottest(method):
    documents = [[f"w{n % 200}" for n in range(600)]]
    settings = {"threads": 3, "epochs": 1000, **METHODS[method]}
    (first, tables, hyper), *others = (first_batch(documents, n, **settings) for n in range(3))
    outputs = initial_weights(tables, hyper, 3).outputs
    rows = []
    for examples in first, *(each for each, *_ in others):
        assert np.array_equal(outputs[examples.targets], outputs[first.targets])
        rows.append({row for _, targets, _ in listed(examples) for row in targets})
    assert set.union(*rows) == set(range(len(outputs)))
    assert rows[0] & rows[1] == rows[1] & rows[2] == rows[0] - set(tables.hot)
    # Each thread has 200,000 tokens, which earn it four words of its own.
    words = 199 * hyper.hs
    assert tables.hot == range(words - 64 * hyper.hs, words + 4 * bool(hyper.negative))


@pytest.mark.parametrize(("alpha", "uses"), [(0.01, 8), (0.025, 8), (0.05, 4), (0.2, 1)])
def test_noise_words_serve_several_examples_that_lie_far_apart(alpha, uses):
    words = [f"w{n}" for n in range(16 * NOISE_GAP)]
    examples, *_ = first_batch([words], alpha=alpha, architecture="cbow")
    places = defaultdict(list)
    for place, (_, targets, _) in enumerate(listed(examples)):
        places[tuple(targets[1:])].append(place)
    assert {tuple(np.diff(each)) for each in places.values()} == {(NOISE_GAP,) * (uses - 1)}


def reference(inputs, outputs, locks, examples, hyper):
    """Train in place, and return the log loss of every prediction."""
    cbow, losses = hyper.architecture == "cbow", []
    for words, targets, signs in listed(examples):
        # CBOW scores all of its targets before any moves, and skip-gram a tile at a time.
        mean, before = inputs[words].mean(axis=0, keepdims=True), outputs.copy()
        for rows, answers in zip(targets.reshape(-1, TILE), signs.reshape(-1, TILE), strict=True):
            hidden, scored = (mean, before) if cbow else (inputs[words], outputs)
            margins = hidden @ scored[rows].T * answers
            chances = np.where(abs(margins) < 6, expit(-margins), margins < 0)
            errors = hyper.alpha * answers * chances
            np.add.at(inputs, words, errors @ outputs[rows] * locks[words, None])
            np.add.at(outputs, rows, errors.T @ hidden)
            losses.extend(np.logaddexp(0, -margins[:, answers != 0]).ravel())
    return losses


@pytest.mark.parametrize("size", [2, 16, 100])
@pytest.mark.parametrize("method", METHODS)
def test_steps_equal_numpys(method, size):
    documents = [list("abcdefghij"), list("klm")]
    examples, tables, hyper = first_batch(documents, size=size, **METHODS[method])
    weights = initial_weights(tables, hyper, threads=1)
    random = np.random.default_rng(0)
    for matrix in weights.inputs, weights.outputs:
        matrix[:, :size] = random.normal(0, 2 * size**-0.25, (len(matrix), size))
    weights.locks[:3] = 0, 0.5, 0.25
    expected = [each.astype(float) for each in weights]
    losses = reference(*expected, examples, hyper)

    loss = Descent(weights, hyper).train(examples, hyper.alpha)

    # A step is about 0.01, and the sigmoid is good to 0.0002.
    np.testing.assert_allclose(weights.inputs, expected[0], atol=1e-4)
    np.testing.assert_allclose(weights.outputs, expected[1], atol=1e-4)
    assert loss == pytest.approx((sum(losses), len(losses)), rel=1e-4)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="other processors use 8 lanes anyway")
def test_steps_equal_numpys_without_avx512(tmp_path):
    environment = os.environ | {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_DIR": str(tmp_path),
    }
    command = [sys.executable, "-m", "pytest", "-q", f"{__file__}::test_steps_equal_numpys"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
