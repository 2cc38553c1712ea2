"""The kernel against word2vec's definition, and whole trainings under simulated stale updates."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.special import expit

from benchmarks.gpu import simulation
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training import fused, pacing
from tacit_engine.words.training.pacing import MAX_WINDOW, NOISE, PLACES, Pace
from tacit_engine.words.training.sampling import NOISE_EXPONENT
from tacit_engine.words.training.trainer import train
from tacit_engine.words.vectors import WordVectors
from tests.engine.words.training.samples import corpus_of, topic_purity, topical_documents

WORDS = 40
TOPICS = corpus_of(topical_documents())
every_architecture = pytest.mark.parametrize("architecture", ["skipgram", "cbow"])


def problem(cbow, window, positions, width, passes=1, programs=1):
    """Rows with locks and limits, and text whose windows stop at the ends of short documents."""
    rng = np.random.default_rng(0)
    inputs, outputs = rng.normal(0, width**-0.25, (2, WORDS, width)).astype(np.float32)
    locks = rng.choice([0, 0.5, 1, 1], WORDS).astype(np.float32)
    limits = rng.uniform(0.01, 0.06, (2, WORDS)).astype(np.float32)
    place, reach = np.arange(positions), rng.integers(1, window + 1, positions)
    ahead = np.minimum(32 - place % 33, positions - 1 - place)
    windows = [rng.integers(WORDS, size=positions), reach.clip(0, place % 33), reach.clip(0, ahead)]
    noise = rng.integers(WORDS, size=(math.ceil(positions / (PLACES - 2 * window)), passes, NOISE))
    arrays = np.array(windows, np.int32), noise.astype(np.int32)
    launch = fused.Launch(*arrays, 0.02, negative=5, cbow=cbow, window=window, programs=programs)
    return fused.Rows(inputs, outputs, locks, *limits), launch


def by_definition(rows, launch):
    """A prediction at a time, from the rows as each pass found them."""
    inputs, outputs = rows.inputs.astype(float), rows.outputs.astype(float)
    words, before, after = launch.windows
    centres, tallies = PLACES - 2 * launch.window, []
    for tile, turn in np.ndindex(launch.noise.shape[:2]):
        old_inputs, old_outputs, tally = inputs.copy(), outputs.copy(), np.zeros(2)
        held = words[max(tile * centres - launch.window, 0) : (tile + 1) * centres + launch.window]
        repeats = np.bincount(held, minlength=WORDS).clip(min=1)
        input_rates = (rows.input_limits / repeats).clip(max=launch.rate) * rows.locks
        for centre in range(tile * centres, min((tile + 1) * centres, len(words))):
            span = range(centre - before[centre], centre + after[centre] + 1)
            context = [words[place] for place in span if place != centre]
            noise = [word for word in launch.noise[tile, turn] if word != words[centre]]
            targets = [words[centre], *noise]
            weights = np.array([1] + [-launch.negative / NOISE] * len(noise))
            limits = rows.output_limits[targets] / [repeats[words[centre]], *[1] * len(noise)]
            for group in filter(None, [context] if launch.cbow else [[word] for word in context]):
                predictor = old_inputs[group].mean(axis=0)
                margins = old_outputs[targets] @ predictor * np.sign(weights)
                errors = weights * expit(-margins)
                np.add.at(
                    inputs, group, np.outer(input_rates[group], errors @ old_outputs[targets])
                )
                np.add.at(
                    outputs, targets, np.outer(limits.clip(max=launch.rate) * errors, predictor)
                )
                tally += abs(weights) @ np.logaddexp(0, -margins), abs(weights).sum()
        tallies.append(tally)
    return inputs, outputs, tallies[0]


def run(descend, rows, launch, device):
    rows = fused.Rows(*map(device.put, rows))
    launch = launch._replace(windows=device.put(launch.windows), noise=device.put(launch.noise))
    tally = descend(rows, launch)
    return [each.cpu().numpy() for each in (rows.inputs, rows.outputs, tally)]


@pytest.mark.parametrize("cbow", [False, True])
@pytest.mark.parametrize(
    ("window", "positions", "width", "passes"),
    [(5, 100, 48, 2), (1, 62, 16, 1), (MAX_WINDOW, 34, 112, 1)],
)
def test_steps_equal_the_definitions(gpu, cbow, window, positions, width, passes):
    rows, launch = problem(cbow, window, positions, width, passes)
    inputs, outputs, tally = by_definition(rows, launch)
    assert min(abs(inputs - rows.inputs).max(), abs(outputs - rows.outputs).max()) > 0.02
    for descend, device in (fused.descend, gpu), (simulation.descend, replace(gpu, name="cpu")):
        found = run(descend, rows, launch, device)
        np.testing.assert_allclose(found[0], inputs, atol=3e-4)
        np.testing.assert_allclose(found[1], outputs, atol=3e-4)
        np.testing.assert_allclose(found[2], tally, rtol=1e-3)
        assert np.array_equal(found[0][rows.locks == 0], rows.inputs[rows.locks == 0])


@pytest.mark.parametrize("programs", [2, 5])
def test_programs_share_out_every_tile_once_and_lose_no_update(gpu, programs):
    rows, launch = problem(False, window=5, positions=150, width=16, programs=programs)
    launch = launch._replace(rate=1e-4)  # So small that the order of the steps does not matter.
    inputs, outputs, _ = by_definition(rows, launch)
    found = run(fused.descend, rows, launch, gpu)
    for trained, expected, start in zip(found, (inputs, outputs), rows, strict=False):
        np.testing.assert_allclose(trained - start, expected - start, atol=2e-5)


@every_architecture
def test_a_training_through_the_kernel_equals_the_simulated_one(gpu, architecture):
    if torch.cuda.is_available():
        pytest.skip("a card draws other noise words than the host")
    corpus = corpus_of(topical_documents(8))
    hyper = Hyperparameters(architecture=architecture, size=20, min_count=1, sample=0, epochs=2)
    training = train(corpus, hyper, device=gpu)
    with simulation.simulated_gpu() as simulated:
        expected = train(corpus, hyper, device=simulated).vectors.matrix
    assert training.device == gpu
    assert abs(expected).max() > 2 / hyper.size
    np.testing.assert_allclose(training.vectors.matrix, expected, atol=3e-4)


@every_architecture
def test_planted_topics_are_found_with_stale_updates_and_frozen_words(architecture, monkeypatch):
    monkeypatch.setattr(pacing, "_MIN_WAVES", 1000)
    hyper = Hyperparameters(architecture=architecture, size=16, alpha=0.04, epochs=15, lockf=0)
    assert Pace.of(TOPICS.vocabulary.counts, hyper).programs > 4
    frozen = WordVectors.of(TOPICS.vocabulary, np.random.default_rng(0).normal(0, 0.1, (3, 16)))
    with simulation.simulated_gpu() as device:
        training = train(TOPICS, hyper, frozen, threads=2, device=device)
    assert topic_purity(TOPICS.vocabulary.words, training.vectors.matrix) > 0.95
    assert training.loss < math.log(2)
    assert np.array_equal(training.vectors.matrix[:3], frozen.matrix)


@pytest.mark.parametrize(("row_push", "diverges"), [(pacing._ROW_PUSH, False), (1e9, True)])
def test_the_limits_keep_a_small_vocabulary_from_diverging(monkeypatch, row_push, diverges):
    monkeypatch.setattr(pacing, "_MIN_WAVES", 1)
    monkeypatch.setattr(pacing, "_ROW_PUSH", row_push)
    with simulation.simulated_gpu() as device:
        assert train(TOPICS, Hyperparameters(size=16, sample=0), device=device).diverged == diverges


@every_architecture
def test_a_word_repeated_hundreds_of_times_does_no_harm(architecture):
    documents = topical_documents()
    documents[::300] = [[f"_spam{number}"] * 300 for number in range(5)]
    corpus = corpus_of(documents)
    hyper = Hyperparameters(architecture=architecture, size=16, alpha=0.04, sample=0, epochs=2)
    with simulation.simulated_gpu() as device:
        training = train(corpus, hyper, device=device)
    assert not training.diverged
    assert training.vectors.norms.max() < 2 * train(corpus, hyper).vectors.norms.max()


def test_noise_words_are_drawn_by_count(gpu, monkeypatch):
    drawn = []

    def listen(rows, launch):
        drawn.extend(launch.noise.ravel().tolist())
        return torch.zeros(2)

    monkeypatch.setattr(fused, "descend", listen)
    corpus = corpus_of([["a"] * 8100 + ["b"] * 1600 + ["c"] * 100])
    train(corpus, Hyperparameters(sample=0), device=gpu)
    weights = corpus.vocabulary.counts**NOISE_EXPONENT
    assert np.bincount(drawn) / len(drawn) == pytest.approx(weights / weights.sum(), abs=0.01)


@pytest.mark.parametrize(
    ("settings", "reason"), [({"hs": True}, "hierarchical softmax"), ({"window": 25}, "above 24")]
)
def test_what_has_no_kernel_trains_on_the_cpu_and_says_so(gpu, settings, reason):
    hyper = Hyperparameters(size=8, epochs=1, **settings)
    training = train(TOPICS, hyper, device=gpu)
    assert training.device.label == "cpu"
    assert reason in training.device.notes[0]
    assert np.array_equal(training.vectors.matrix, train(TOPICS, hyper).vectors.matrix)
