import pytest

from tacit_engine.words.files.labels import Pair
from tacit_engine.words.files.lexicon import read_lexicon
from tacit_engine.words.retrofit.build_wordnet import synonym_pairs
from tacit_engine.words.retrofit.lexicon import (
    NO_LEXICON,
    WORDNET_FILE,
    Amendments,
    Lexicon,
    amendments,
    wordnet,
)
from tests.engine.words.scoring.samples import labels

LEXICON = Lexicon.of(read_lexicon(b"hot warm torrid spicy\nbig large"))


def test_wordnet_is_bundled_with_its_licence():
    assert ("awful", "terrible") in wordnet()
    assert ("null", "void") in wordnet()
    assert ("good", "terrible") not in wordnet()
    assert WORDNET_FILE.stat().st_size < 1_000_000
    assert "Princeton University" in WORDNET_FILE.with_name("WORDNET-LICENSE").read_text()


def test_a_synset_gives_the_pairs_of_its_single_words():
    line = "00000001 00 s 04 Big(a) 0 large 1 of_size 0 x.l. 0 001 & 00000002 a 0000 | a gloss"
    assert list(synonym_pairs(line)) == [("big", "large")]


def test_a_synonym_label_adds_an_edge_until_it_is_scored():
    pairs = labels("hot", "fiery warm")
    assert amendments(LEXICON, pairs) == Amendments(added=[("fiery", "hot")])
    pairs += labels("hot", antonyms="cold")
    assert amendments(LEXICON, pairs) == Amendments(removed=[("hot", "warm")])


@pytest.mark.parametrize("held_out", [False, True])
def test_a_scored_pair_is_kept_out_in_either_direction(held_out):
    pairs = labels("warm", "hot mild", "cool", held_out) + labels("mild", "warm")
    pairs += labels("spicy", "zesty", "hot", held_out)
    assert amendments(LEXICON, pairs) == Amendments(removed=[("hot", "spicy"), ("hot", "warm")])


def test_a_held_out_synonym_is_never_used_even_before_it_has_an_antonym():
    pairs = labels("big", "large huge", held_out=True)
    assert amendments(LEXICON, pairs) == Amendments(removed=[("big", "large")])


def test_labels_that_change_no_edge_leave_the_amendments_equal():
    pairs = labels("hot", "warm", "cold") + labels("tiny", "wee small")
    idle = [*labels("big", "large"), *labels("hot", "fiery", "icy")]
    idle.append(Pair(anchor="big", word="pig", kind="rhyme"))
    before, after = amendments(LEXICON, pairs), amendments(LEXICON, idle + pairs[::-1])
    assert {before} == {after} == {Amendments.model_validate_json(before.model_dump_json())}


def test_labels_work_without_a_lexicon():
    pairs = labels("big", "large") + labels("hot", "warm", "cold")
    assert amendments(NO_LEXICON, pairs) == Amendments(added=[("big", "large")])
