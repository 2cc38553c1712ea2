import numpy as np
import pyarrow as pa
import pytest

from tacit_engine.words.retrofit.fitting import provisional, retrofit
from tacit_engine.words.retrofit.lexicon import NO_LEXICON, Amendments, Lexicon, amendments
from tacit_engine.words.scoring.triples import score_triples, triples_of
from tests.engine.words.scoring.samples import labels, numbered, random_model, vocabulary_of

BASE = random_model(vocabulary_of(numbered(220)), known=200)
EDGES = [
    ("w0", "w1"),
    ("w1", "w0"),
    ("w2", "w2"),
    ("w3", "w4"),
    *((f"w{a}", f"w{b}") for a, b in np.random.default_rng(0).integers(240, size=(400, 2))),
]
UNAMENDED = Amendments()


def lexicon_of(edges):
    return Lexicon.of(pa.table(list(zip(*edges, strict=True)), names=["word", "synonym"]))


def by_loops(edges, retro):
    original = dict(zip(numbered(200), BASE.matrix / BASE.norms[:, None], strict=True))
    synonyms = {word: set() for word in original}
    for a, b in edges:
        if a != b and a in original and b in original:
            synonyms[a].add(b)
            synonyms[b].add(a)
    q = original
    for _ in range(10):
        q = {
            word: (1 - retro) * original[word] + retro * np.mean([q[s] for s in near], axis=0)
            if near
            else original[word]
            for word, near in synonyms.items()
        }
    return np.array(list(q.values())) * BASE.norms[:, None]


@pytest.mark.parametrize("retro", [0, 0.5, 1])
def test_retrofitting_follows_the_formula(retro):
    fitted = retrofit(BASE, retro, lexicon_of(EDGES), UNAMENDED)
    np.testing.assert_allclose(fitted.matrix, by_loops(EDGES, retro), atol=1e-5)


def test_amendments_add_and_remove_edges():
    amended = Amendments(added=[("w5", "w6"), ("unknown", "w5")], removed=[("w0", "w1")])
    fitted = retrofit(BASE, 0.5, lexicon_of(EDGES), amended)
    np.testing.assert_allclose(fitted.matrix, by_loops([*EDGES[2:], ("w5", "w6")], 0.5), atol=1e-5)


@pytest.mark.parametrize("lexicon", [NO_LEXICON, lexicon_of([("w1", "w0")])])
def test_a_scored_pair_cannot_raise_its_own_score(lexicon):
    amended = amendments(lexicon, labels("w0", "w1", "w2"))
    assert np.array_equal(retrofit(BASE, 0.9, lexicon, amended).matrix, BASE.matrix)


def test_a_provisional_score_drops_the_leak_of_a_pair_that_is_labelled_later():
    lexicon, pairs = lexicon_of(EDGES), labels("w0", "w1", "w7") + labels("w3", "w4", "w8 w210")
    amended, triples = amendments(lexicon, pairs), triples_of(pairs, False)
    stale = retrofit(BASE, 0.5, lexicon, UNAMENDED)
    words = [word for triple in triples for word in triple]
    quick = provisional(BASE, stale, 0.5, lexicon, amended, words)
    models = [stale, quick, retrofit(BASE, 0.5, lexicon, amended)]
    leaky, estimate, refitted = score_triples(models, triples).scores
    assert quick.vocabulary.words == ["w0", "w1", "w3", "w4", "w7", "w8"]
    assert leaky > refitted + 0.2
    assert estimate == pytest.approx(refitted, abs=0.02)


@pytest.mark.parametrize("count", [0, 20])
def test_provisional_vectors_of_an_up_to_date_model_are_its_own(count):
    lexicon = lexicon_of(EDGES)
    fitted = retrofit(BASE, 0.5, lexicon, UNAMENDED)
    quick = provisional(BASE, fitted, 0.5, lexicon, UNAMENDED, numbered(count))
    np.testing.assert_allclose(quick.matrix, fitted.matrix[:count], atol=0.005)
