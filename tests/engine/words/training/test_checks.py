import subprocess
import sys

import pytest

from tacit_engine.errors import InputError
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.checks import check_trainable, estimated_seconds, vocabulary_size
from tests.engine.words.training.samples import vocabulary_of

TEN_WORDS = vocabulary_of(["the", "cat", "and", "the", "dog", "and", "the", "bird", "sat", "down"])
ZIPF = vocabulary_of({f"w{rank}": 10**6 // rank for rank in range(1, 100_001)})


def test_the_vocabulary_holds_the_words_that_reach_min_count():
    assert [vocabulary_size(TEN_WORDS, count) for count in (1, 2, 3, 4)] == [7, 2, 1, 0]


@pytest.mark.parametrize("min_count", [3, 50])
def test_too_high_a_min_count_is_refused_with_one_that_works(min_count):
    with pytest.raises(InputError, match=rf"min_count={min_count} .* highest count .* 3\. .* to 2"):
        check_trainable(TEN_WORDS, Hyperparameters(min_count=min_count), None)
    check_trainable(TEN_WORDS, Hyperparameters(min_count=2), None)


def test_one_repeated_word_is_refused():
    with pytest.raises(InputError, match="two different words"):
        check_trainable(vocabulary_of(["spam"] * 100), Hyperparameters(), None)


def test_too_large_a_model_is_refused_with_the_limit():
    many = vocabulary_of({f"w{number}": 5 for number in range(250_000)})
    check_trainable(many, Hyperparameters(size=1000), None)
    with pytest.raises(InputError, match=r"250,000 words of size 1001 .* 250,000,000"):
        check_trainable(many, Hyperparameters(size=1001), None)


@pytest.mark.parametrize(
    "more_work",
    [{"size": 300}, {"window": 10}, {"negative": 15}, {"hs": True}, {"sample": 0}, {"epochs": 6}],
)
@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_more_work_is_estimated_to_take_longer(architecture, more_work):
    usual = Hyperparameters(architecture=architecture)
    heavier = usual.model_copy(update=more_work)
    assert estimated_seconds(ZIPF, heavier) > estimated_seconds(ZIPF, usual) > 0


def test_a_model_without_words_is_estimated_to_take_no_time():
    assert estimated_seconds(TEN_WORDS, Hyperparameters(min_count=50, hs=True)) == 0


@pytest.mark.parametrize(
    ("modules", "forbidden"),
    [("checks, status", "numba"), ("trainer, warmup", "torch sklearn gensim optuna")],
)
def test_modules_import_no_more_than_they_may(modules, forbidden):
    script = f"import sys; from tacit_engine.words.training import {modules}; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(forbidden.split()).isdisjoint(imported)
