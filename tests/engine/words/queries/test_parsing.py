from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacit_engine.errors import InputError
from tacit_engine.words.queries.parsing import parse_query

WORDS = st.sampled_from(["king", "well-made", "it's", "x1", "царь", "हिन्दी-भाषा", "new_york"])
MINUS = st.sampled_from([" -", " - ", "- ", "–", " –", " − ", "−", " — ", " + -", "+-"])
PLUS = st.sampled_from(["+", " + ", " +", " ", "\xa0"])


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("  King? ", "king"),
        ("well-made", "well-made"),
        ("It’s", "it's"),
        ("good bad", "good, bad"),
        ("well-made ill-made", "well-made, ill-made"),
        ("good,bad, ugly,", "good, bad, ugly"),
        ("good good", "good"),
        ("good + bad", "good + bad"),
        ("good bad ugly", "good + bad + ugly"),
        ("king -queen", "king − queen"),
        ("king –queen woman", "king − queen + woman"),
        ("king - man + woman", "king − man + woman"),
        ("-man king", "− man + king"),
        ("king -man woman, queen", "king − man + woman, queen"),
    ],
)
def test_queries(text, label):
    assert parse_query(text).label == label


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words"),
        (" ?, ", "no words"),
        ("king -", "No word follows"),
        ("king - king", "cancels out"),
        ("a,b,c,d,e,f,g", "At most 6"),
        ("a " * 300, "500 characters"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_query(text)


@given(st.lists(st.tuples(MINUS, WORDS) | st.tuples(PLUS, WORDS), min_size=2, max_size=6))
def test_every_way_to_type_a_sum_gives_its_terms(rest):
    (side,) = parse_query("start" + "".join(sign + word for sign, word in rest)).sides
    expected = [(word, 1 if sign.strip() in ("", "+") else -1) for sign, word in rest]
    assert [(term.word, term.sign) for term in side.terms] == [("start", 1), *expected]


@given(st.text("ab'é ,+-–_<>&;") | st.text())
def test_any_text_is_refused_or_has_a_label_that_parses_to_the_same_query(text):
    query = None
    with suppress(InputError):
        query = parse_query(text)
    assert query is None or parse_query(query.label) == query
