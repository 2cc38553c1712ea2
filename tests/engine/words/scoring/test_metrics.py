import subprocess
import sys

import numpy as np
import pytest

from tacit_engine.words.scoring import metrics
from tacit_engine.words.scoring.health import health, mean_cosine
from tacit_engine.words.vectors import WordVectors
from tests.engine.words.scoring.samples import (
    corpus_of,
    in_gensim,
    numbered,
    random_model,
    vocabulary_of,
)

VOCABULARY = vocabulary_of(numbered(50))
MODEL = random_model(VOCABULARY)


def test_a_new_metric_is_one_function(monkeypatch):
    monkeypatch.setattr(metrics, "REGISTRY", dict(metrics.REGISTRY))

    @metrics.metric("words", "Words", "How many words the model keeps.", higher_is_better=False)
    def words(vectors, context, final):
        return len(vectors)

    assert metrics.measure(MODEL, metrics.Context(corpus_of(VOCABULARY, [[0]]), {})) == (
        {"words": 50},
        {},
    )
    better = {info.name: info.higher_is_better for info in metrics.describe_metrics()}
    assert better == {
        "score": True,
        "triples": True,
        "accuracy": True,
        "words": False,
        "train_seconds": False,
    }


@pytest.mark.parametrize(
    ("triples", "accuracy", "score"),
    [(0.2, 0.8, 0.5), (0.0, 0.8, 0.4), (None, 0.8, 0.8), (0.2, None, 0.2), (None, None, None)],
)
def test_score_is_the_mean_of_what_exists(triples, accuracy, score):
    assert metrics.combined(triples, accuracy) == score


def test_mean_cosine_is_over_all_pairs():
    model = WordVectors.of(VOCABULARY, MODEL.matrix + 1)
    units = in_gensim(model).get_normed_vectors()
    expected = (units @ units.T)[np.triu_indices(50, 1)].mean()
    assert mean_cosine(model) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("matrix", "diverged", "expected"),
    [
        (MODEL.matrix, False, "ok"),
        (MODEL.matrix[:1], False, "ok"),
        (MODEL.matrix + 10, False, "collapsed"),
        (MODEL.matrix * 0, False, "collapsed"),
        (MODEL.matrix, True, "diverged"),
        (MODEL.matrix * np.inf, False, "diverged"),
    ],
)
def test_health(matrix, diverged, expected):
    assert health(WordVectors.of(VOCABULARY, matrix), diverged) == expected


def test_the_modules_that_the_api_uses_import_no_heavy_library():
    script = """
import sys
from tacit_engine.sweeps import config, declarations, plans, samplers
from tacit_engine.words.queries import heatmap, layout, spelling
from tacit_engine.words.retrofit import fitting
from tacit_engine.words.scoring import health, metrics
print({"torch", "numba", "shap", "sklearn", "gensim", "optuna"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("size", [16, 300])
def test_random_vectors_are_untrained_even_after_a_common_shift(size):
    vocabulary, random = vocabulary_of(numbered(400)), np.random.default_rng(0)
    start = random.uniform(-1, 1, (400, size))
    topics = random.uniform(-1, 1, (10, size))[np.arange(400) % 10]
    found = [health(WordVectors.of(vocabulary, start + by), False) for by in (0, 0.5, 2 * topics)]
    assert found == ["untrained", "untrained", "ok"]
