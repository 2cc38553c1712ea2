import numpy as np
import pyarrow as pa
import pytest
from scipy import stats

from tacit_engine.words.scoring.outcomes import MAX_BLOCKS, outcomes_of
from tacit_engine.words.scoring.triples import score_triples, triples_of
from tacit_engine.words.scoring.word_tests import WordTest
from tests.engine.words.scoring.samples import (
    in_gensim,
    labels,
    numbered,
    random_model,
    vocabulary_of,
)

VOCABULARY = vocabulary_of(numbered(300), [9] * 300)
MODEL = random_model(VOCABULARY)


def test_many_items_keep_their_mean_and_error_in_a_few_blocks():
    right = np.sort(np.random.default_rng(0).random(20_011) < 0.8)
    outcomes = outcomes_of(right)
    assert (len(outcomes), outcomes.mean()) == (MAX_BLOCKS, pytest.approx(right.mean()))
    assert stats.sem(outcomes) == pytest.approx(stats.sem(right), rel=0.15)


def test_the_error_of_f_t_is_that_of_leaving_out_each_anchor():
    pairs = labels("w0", "w1 w2 w3", "w4 w5") + labels("w6", "w7", "w8") + labels("w9", "w1", "w2")
    triples, cosine = triples_of(pairs, held_out=False), in_gensim(MODEL).similarity
    without = [
        np.mean([cosine(a, s) - cosine(a, n) for a, s, n in triples if a != left_out])
        for left_out in ("w0", "w6", "w9")
    ]
    (outcomes,) = score_triples([MODEL], triples).outcomes
    assert stats.sem(outcomes) == pytest.approx(np.std(without) * np.sqrt(2), rel=1e-4)


def test_the_error_of_a_rank_correlation_is_near_scipys_bootstrap():
    a, b, random = numbered(150), numbered(300)[150:], np.random.default_rng(0)
    cosines = list(map(in_gensim(MODEL).similarity, a, b))
    judged = cosines + random.normal(0, 0.3, 150)
    test = WordTest("similarity", pa.table({"a": a, "b": b, "score": judged}), VOCABULARY)
    expected = stats.bootstrap(
        (judged, cosines),
        lambda x, y: stats.spearmanr(x, y)[0],
        paired=True,
        n_resamples=400,
        method="basic",
        rng=random,
    )
    assert stats.sem(test.run(MODEL).outcomes) == pytest.approx(expected.standard_error, rel=0.15)
