import numpy as np
import pytest

from tacit_engine.words.advice.differences import differences
from tacit_engine.words.advice.nearness import best_columns
from tacit_engine.words.vectors import WordVectors
from tests.engine.words.advice.samples import SIZE, TOPICS, VOCABULARY, WORDS, meanings, trained
from tests.engine.words.scoring.samples import in_gensim, random_model, vocabulary_of

RARER_IS_NOISIER = np.linspace(0.05, 1.3, WORDS)
MOVED = [7, 130, 260, 420]


def moved():
    matrix = meanings()
    matrix[MOVED] = meanings()[np.add(MOVED, TOPICS // 2)] + 0.3 * meanings(1)[MOVED]
    return matrix


def test_words_that_changed_topic_come_first_though_rare_ones_are_noisier():
    first, second = trained(meanings(), 1, RARER_IS_NOISIER), trained(moved(), 2, RARER_IS_NOISIER)
    found = differences(first, second, WORDS, 20)
    assert {each.word for each in found.words} == {f"w{at}" for at in MOVED}

    everything = differences(first, second, WORDS, WORDS, "all").words
    by_score = np.median([each.rank for each in everything[:100]])
    by_drift = np.median([each.rank for each in sorted(everything, key=lambda w: -w.drift)[:100]])
    assert by_score < 0.65 * WORDS < 0.85 * WORDS < by_drift


def test_the_lists_are_each_models_neighbours():
    models = trained(meanings(), 1, 0.5), trained(moved(), 2, 0.5)
    for word in differences(*models, WORDS, 8, "all").words:
        for model, own, other in zip(
            models, (word.first, word.second), (word.second, word.first), strict=True
        ):
            words, cosines = zip(*in_gensim(model).most_similar(word.word), strict=True)
            assert tuple(near.word for near in own) == words
            assert [near.similarity for near in own] == pytest.approx(cosines, abs=1e-5)
            assert [near.shared for near in own] == [w in {n.word for n in other} for w in words]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("noise", [0, 0.5, RARER_IS_NOISIER], ids=["none", "even", "rising"])
def test_noise_alone_gives_no_word(seed, noise):
    models = (trained(meanings(seed), 10 * seed + n, noise) for n in (1, 2))
    assert differences(*models, WORDS, 20).words == []


def test_random_models_differ_everywhere_and_so_nowhere_in_particular():
    models = (random_model(VOCABULARY, size=SIZE, seed=n) for n in (1, 2))
    found = differences(*models, WORDS, 20, "large")
    assert (found.words, found.overlap) == ([], pytest.approx(10 / WORDS, abs=0.003))


def test_an_imported_model_is_matched_by_word_and_ranked_by_the_corpus():
    order = np.random.default_rng(0).permutation(WORDS)
    vocabulary = vocabulary_of([f"W{at}" for at in order])
    imported = WordVectors.of(vocabulary, trained(moved(), 2).matrix[order])
    found = differences(imported, trained(meanings(), 1), WORDS, 20)
    assert {(each.word, each.rank) for each in found.words} == {(f"w{n}", n + 1) for n in MOVED}


def test_models_with_few_words_in_common_are_not_compared():
    found = differences(random_model(VOCABULARY, 5), random_model(VOCABULARY), WORDS, 20)
    assert (found.words, found.summary) == ([], "These models share 5 words, too few to compare.")


@pytest.mark.parametrize("columns", [11, 175, 176, 1003])
def test_best_columns_are_those_of_a_sort(columns):
    scores = np.random.default_rng(0).random((40, columns), np.float32)
    expected = np.sort(np.argsort(scores)[:, -10:])
    assert np.array_equal(np.sort(best_columns(scores, 10)), expected)
