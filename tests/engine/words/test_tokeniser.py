from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tacit_engine.progress import silent
from tacit_engine.words.sources.numbering import Numbering
from tacit_engine.words.tokeniser import normalise, tokenise

AWKWARD = [*" \n\t\x0b\x1c\0\x85\xa0'’-_&;<>.aZΣİßé\u0301\u093f\u0f0b\xad", "<br />", "&amp;"]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(), max_size=30).map("".join)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The END.<br /><br />Then<BR>more", "the end then more"),
        ('<p class="a b">See <a href=http://x.org/y>this</a></p>', "see this"),
        ("a < b and c > d, <sigh>", "a b and c d sigh"),
        ("It’s don´t can't ‘quoted’ the Smiths'", "it's don't can't quoted the smiths"),
        ("don&#39;t R&amp;B caf&eacute; rock&reggae", "don't r b café rock reggae"),
        ("one\x85two\xa0three\u2028four", "one two three four"),
        ("Привет, МИР! Ёж", "привет мир ёж"),
        ("हिन्दी एक भाषा है।", "हिन्दी एक भाषा है"),
        ("བོད་སྐད་ བཀྲ་ཤིས།", "བོད་སྐད བཀྲ་ཤིས"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("well-made well\u2011made so--so a—b -c", "well-made well-made so so a b c"),
        ("_very_ new_york", "very new_york"),
        ("cafe\u0301 ﬁne ＷＩＤＥ hy\xadphen \ufeffİstanbul", "café fine wide hyphen istanbul"),
        ("10/10 in 1999, r2d2 ❤️", "10 10 in 1999 r2d2"),
        ("… !?", ""),
    ],
)
def test_gives_whole_words(text, words):
    assert tokenise(text) == words.split()


def test_normalise_respells_without_splitting():
    assert normalise("  New\xa0 York’s C++ ") == "new york's c++"


@settings(max_examples=300)
@given(texts)
def test_a_token_typed_again_is_the_same_token(text):
    for word in tokenise(text):
        assert tokenise(word) == [word]
        assert normalise(word) == word


@settings(max_examples=200)
@given(st.lists(st.lists(texts, min_size=1, max_size=4), min_size=1, max_size=3))
def test_the_bulk_path_gives_the_same_tokens(batches):
    numbering = Numbering()
    ends = np.cumsum([0, *(length for batch in batches for length in numbering.add(batch))])
    vocabulary, tokens = numbering.finish(silent)
    found = [[vocabulary.words[token] for token in tokens[a:b]] for a, b in pairwise(ends)]
    assert found == [tokenise(text) for batch in batches for text in batch]
