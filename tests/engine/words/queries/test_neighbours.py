import numpy as np
import pytest

from tacit_engine.errors import InputError
from tacit_engine.words.queries.neighbours import activations, neighbours
from tacit_engine.words.queries.parsing import parse_query
from tacit_engine.words.queries.spelling import completions, suggestions
from tests.engine.words.scoring.samples import (
    in_gensim,
    model_of,
    numbered,
    random_model,
    vocabulary_of,
)

MODEL = random_model(vocabulary_of(numbered(500)), known=400)
WORDS = ["the", "terrible", "Terrier", "tech", "then", "царь", *numbered(2000), "terribly"]
VOCABULARY = vocabulary_of(WORDS, [9] * (len(WORDS) - 1) + [3])


@pytest.mark.parametrize(
    ("text", "positive", "negative"),
    [("w3", ["w3"], []), ("w1 –w2 w3", ["w1", "w3"], ["w2"]), ("-w9", [], ["w9"])],
)
@pytest.mark.parametrize("k", [1, 15, 1000])
def test_neighbours_equal_gensims(text, positive, negative, k):
    words, cosines = zip(*in_gensim(MODEL).most_similar(positive, negative, topn=k), strict=True)
    found = neighbours(MODEL, parse_query(text), k)
    assert tuple(each.word for each in found) == words
    assert [each.similarity for each in found] == pytest.approx(cosines, abs=1e-6)


def test_each_side_has_its_own_neighbours():
    found, keyed = neighbours(MODEL, parse_query("w1 w2"), 3), in_gensim(MODEL)
    assert [(each.side, each.word) for each in found] == [
        (side, word) for side in (0, 1) for word, _ in keyed.most_similar(f"w{side + 1}", topn=3)
    ]


def test_zero_and_diverged_vectors_have_cosine_zero():
    model = model_of({"a": [1, 0], "zero": [0, 0], "lost": [np.inf, np.nan], "far": [-1, 0]})
    assert [each.similarity for each in neighbours(model, parse_query("a"), 5)] == [0, 0, -1]
    assert [each.similarity for each in neighbours(model, parse_query("zero"), 5)] == [0, 0, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("the - terible", "does not know “terible”. Did you mean “terrible”\\?"),
        ("terribly", "only 3 times .* min_count. Did you mean “terrible”"),
        ("the-then", "space before the hyphen"),
    ],
)
def test_an_unknown_word_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        neighbours(random_model(VOCABULARY, known=len(WORDS) - 1), parse_query(text), 5)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("teh", ["the", "tech"]),
        ("terribel", ["terrible", "Terrier", "terribly"]),
        ("ЦАР", ["царь"]),
        ("xylophone", []),
        ("", []),
    ],
)
def test_suggestions_are_the_nearest_then_the_commonest(typed, expected):
    assert suggestions(VOCABULARY, typed) == expected


def test_completions_are_the_commonest_in_any_case():
    assert completions(VOCABULARY, "TERR", 2) == ["terrible", "Terrier"]
    assert completions(VOCABULARY, "terrib", 5, known=10) == ["terrible"]
    assert completions(VOCABULARY, ".", 5) == []


def test_activations_give_each_term_and_the_result():
    keyed = in_gensim(MODEL)
    strips = activations(MODEL, parse_query("w1 - w2, w3"))
    assert [(each.label, each.sign, each.side) for each in strips] == [
        ("w1", 1, 0),
        ("w2", -1, 0),
        ("w1 − w2", 0, 0),
        ("w3", 1, 1),
    ]
    result = keyed.get_mean_vector(["w1", "w2"], [1, -1], post_normalize=True)
    assert strips[1].values == pytest.approx(keyed.get_vector("w2", norm=True), abs=1e-6)
    assert strips[2].values == pytest.approx(result, abs=1e-6)
