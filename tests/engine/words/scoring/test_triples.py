import numpy as np
import pytest

from tacit_engine.words.files.labels import Pair
from tacit_engine.words.scoring.metrics import combined_scores
from tacit_engine.words.scoring.triples import Triple, score_triples, triples_of
from tests.engine.words.scoring.samples import (
    in_gensim,
    labels,
    model_of,
    numbered,
    random_model,
    vocabulary_of,
)

VOCABULARY = vocabulary_of(numbered(100))
TRIPLES = triples_of(
    labels("w0", "w1 w2", "w3 w4") + labels("w1", "w0", "w5") + labels("w6", "w7", "w80"), False
)


def by_gensim(model, triples):
    similarity = in_gensim(model).similarity
    return np.mean([similarity(a, near) - similarity(a, far) for a, near, far in triples])


def test_triples_cross_each_anchors_synonyms_with_its_antonyms():
    pairs = labels("hot", "warm warm", "cold icy") + labels("big", "large")
    pairs.append(Pair(anchor="big", word="pig", kind="rhyme"))
    assert triples_of(pairs, False) == [("hot", "warm", "cold"), ("hot", "warm", "icy")]


def test_a_triple_is_held_out_if_either_pair_is():
    pairs = labels("hot", "warm", "cold") + labels("hot", "torrid", "icy", held_out=True)
    assert triples_of(pairs, False) == [("hot", "warm", "cold")]
    assert {triple[1:] for triple in triples_of(pairs, True)} == {
        ("warm", "icy"),
        ("torrid", "cold"),
        ("torrid", "icy"),
    }


def test_models_are_scored_as_gensim_would_on_the_triples_that_all_know():
    models = [random_model(VOCABULARY), random_model(VOCABULARY, known=50, size=7, seed=1)]
    result = score_triples(models, TRIPLES)
    assert (result.shared, result.total, result.known) == (5, 6, [6, 5])
    assert result.scores == pytest.approx([by_gensim(m, TRIPLES[:5]) for m in models], abs=1e-6)


def test_one_of_three_triples_has_an_unknown_word():
    triples = [*TRIPLES[:2], Triple("w0", "w1", "unheard")]
    scored = score_triples([random_model(VOCABULARY)], triples)
    assert (scored.shared, scored.total) == (2, 3)


@pytest.mark.parametrize("words", [["le", "la"], ["w0", "w1", "w3"]])
def test_a_tiny_or_foreign_model_gets_no_score_and_costs_the_others_nothing(words):
    full = random_model(VOCABULARY)
    result = score_triples([random_model(vocabulary_of(words)), full], TRIPLES)
    assert result.shared == 6
    assert result.scores == [None, pytest.approx(by_gensim(full, TRIPLES), abs=1e-6)]
    assert combined_scores(result, [0.9, 0.8]) == [None, (result.scores[1] + 0.8) / 2]


def test_models_with_no_triple_in_common_do_not_empty_the_comparison():
    models = [random_model(vocabulary_of(w.split())) for w in ("w0 w1 w3", "w6 w7 w80")]
    result = score_triples(models, TRIPLES)
    assert (result.shared, result.scores[1]) == (1, None)


@pytest.mark.parametrize("triples", [[], [Triple("a", "b", "c")]])
def test_without_a_known_triple_the_score_is_the_accuracy(triples):
    result = score_triples([random_model(VOCABULARY)], triples)
    assert (result.scores, result.shared) == ([None], 0)
    assert combined_scores(result, [0.8]) == [0.8]


def test_no_models():
    nobody = score_triples([], TRIPLES)
    assert (nobody.shared, nobody.total) == (0, 6)


@pytest.mark.parametrize("value", [0, np.nan, np.inf])
def test_a_vector_without_a_direction_has_cosine_zero(value):
    model = model_of({"hot": [1, 0], "warm": [3, 4], "cold": [value, 0]})
    assert score_triples([model], [Triple("hot", "warm", "cold")]).scores == [pytest.approx(0.6)]


def test_a_cased_model_uses_the_exact_word_or_else_its_commonest_spelling():
    model = model_of({"Hot": [0, 1], "hot": [1, 0], "Warm": [1, 0], "WARM": [0, 1], "Cold": [0, 1]})
    assert score_triples([model], [Triple("hot", "warm", "cold")]).scores == [1]
