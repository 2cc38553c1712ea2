import pytest

from tacit_engine.words.files.word_tests import read_word_test
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.reading import read_corpus
from tacit_engine.words.scoring.health import health
from tacit_engine.words.scoring.metrics import Context, measure
from tacit_engine.words.training.trainer import train
from tests.engine.words.scoring.samples import in_gensim


@pytest.fixture(scope="module")
def austen(data):
    novels = sorted((data / "corpora/austen").iterdir())
    return read_corpus([(path.name, path) for path in novels], CorpusOptions())[0]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "ok"),
        ({"epochs": 1}, "collapsed"),
        ({"alpha": 0.005}, "collapsed"),
        ({"alpha": 1e-5, "epochs": 1}, "untrained"),
        ({"alpha": 0.001, "epochs": 1}, "untrained"),
        ({"alpha": 0.15, "size": 16}, "ok"),
        ({"alpha": 5}, "diverged"),
    ],
)
def test_undertrained_and_diverged_models_are_flagged(austen, settings, expected):
    training = train(austen, Hyperparameters(**settings))
    assert health(training.vectors, training.diverged) == expected


def test_the_published_sets_score_as_with_gensims_defaults(austen, data):
    pairs, questions = data / "words/wordsim353.tsv", data / "words/questions-words.txt"
    tests = {path.stem: read_word_test(path.read_bytes()) for path in (pairs, questions)}
    model = train(austen, Hyperparameters()).vectors
    values, keyed = measure(model, Context(austen, tests)).metrics, in_gensim(model)
    _, spearman, unknown = keyed.evaluate_word_pairs(pairs)
    assert values["wordsim353"] == pytest.approx(spearman.statistic, abs=1e-4)
    assert values["wordsim353_coverage"] == pytest.approx(1 - unknown / 100)
    assert values["questions-words"] == pytest.approx(keyed.evaluate_word_analogies(questions)[0])
