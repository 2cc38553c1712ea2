import pytest

from tacit_engine.words.advice.pairs import disputed
from tests.engine.words.advice.samples import SIZE, VOCABULARY, meanings, trained
from tests.engine.words.scoring.samples import in_gensim, labels, random_model

PLANTED = [(20, 1120), (45, 1245), (70, 1370)]


@pytest.fixture(scope="module")
def leaders():
    """Half of them draw each planted pair together."""
    close = meanings()
    for anchor, word in PLANTED:
        close[word] = 0.9 * close[anchor] + 0.1 * close[word]
    return [trained(close if seed % 2 else meanings(), seed) for seed in range(4)]


def pairs(*arguments):
    return [(each.anchor, each.word) for each in disputed(*arguments)]


def test_the_planted_pairs_come_first_with_their_cosines(leaders):
    found = disputed(leaders, [], [], 3)
    assert {(e.anchor, e.word) for e in found} == {(f"w{a}", f"w{w}") for a, w in PLANTED}
    expected = [in_gensim(each).similarity(*found[0][:2]) for each in leaders]
    assert found[0].cosines == pytest.approx(expected, abs=1e-5)


def test_a_labelled_anchor_comes_first_since_an_answer_then_makes_a_triple(leaders):
    for anchor, word in PLANTED:
        known = labels(f"w{anchor}", antonyms="w999")
        assert pairs(leaders, known, [], 1) == [(f"w{anchor}", f"w{word}")]


def test_no_pair_is_asked_twice_in_either_order(leaders):
    known = labels("w1120", "w20") + labels("w999", "w45 w70 w1370")
    found = list(map(set, pairs(leaders, known, [("w1245", "w45")], 200)))
    assert found.count({"w70", "w1370"}) == 1
    assert {"w20", "w1120"} not in found
    assert {"w45", "w1245"} not in found


def test_held_out_labels_neither_appear_nor_show_their_kinds(leaders):
    known = labels("w20", "w3") + labels("w999", "w45 w70")
    as_synonyms = labels("w20", "w5", held_out=True) + labels("w9", "w1245", held_out=True)
    as_antonyms = [each.model_copy(update={"kind": "antonym"}) for each in as_synonyms]
    found = pairs(leaders, known + as_synonyms, [], 200)
    assert found == pairs(leaders, known + as_antonyms, [], 200)
    assert ("w70", "w1370") in found
    assert {"w20", "w5", "w9", "w1245"}.isdisjoint(word for pair in found for word in pair)


@pytest.mark.parametrize("count", [2, 6])
def test_noise_gives_no_pair(count):
    assert pairs([trained(meanings(), seed) for seed in range(count)], [], [], 20) == []
    random = [random_model(VOCABULARY, size=SIZE, seed=seed) for seed in range(count)]
    assert pairs(random, labels("w20", "w120"), [], 20) == []
