"""Thinning, noise and the Huffman tree, against gensim's and against their definitions."""

import numpy as np
import pytest
from gensim.models import Word2Vec
from hypothesis import example, given
from hypothesis import strategies as st

from tacit_engine.words.training.huffman import huffman_paths
from tacit_engine.words.training.sampling import keep_chances, noise_table

ZIPF = 100_000 // np.arange(1, 501)
descending_counts = st.lists(st.integers(1, 10) | st.integers(1, 10**9), min_size=2).map(
    lambda counts: np.array(sorted(counts, reverse=True))
)


def gensim_attribute(name, **settings):
    model = Word2Vec(**settings)
    model.build_vocab_from_freq({f"w{word}": int(count) for word, count in enumerate(ZIPF)})
    return [model.wv.get_vecattr(f"w{word}", name) for word in range(len(ZIPF))]


@pytest.mark.parametrize("sample", [0, 1e-5, 1e-3, 0.5])
def test_words_are_thinned_as_in_gensim(sample):
    expected = np.array(gensim_attribute("sample_int", sample=sample)) / 2**32
    np.testing.assert_allclose(keep_chances(ZIPF, sample), expected, atol=1e-8)


@given(descending_counts)
@example(ZIPF)
@example(np.full(49, 7))
@example(np.array([81, 81, 16, 16, 1, 1]))
def test_noise_follows_the_count_to_the_power_of_three_quarters(counts):
    chances, words = noise_table(counts)
    own = np.clip(chances, 0, 1).astype(float)
    drawn = np.bincount(words.ravel(), np.column_stack([own, 1 - own]).ravel()) / len(counts)
    np.testing.assert_allclose(drawn, counts**0.75 / np.sum(counts**0.75), rtol=1e-5)


def test_paths_are_as_short_as_gensims():
    theirs = [len(code) for code in gensim_attribute("code", hs=1)]
    assert huffman_paths(ZIPF).lengths @ ZIPF == theirs @ ZIPF


@given(descending_counts)
def test_paths_define_a_distribution_over_the_words(counts):
    _, forks, turns = huffman_paths(counts)
    scores = np.random.default_rng(0).normal(size=len(counts) - 1)
    steps = np.where(turns == 0, 1, 1 / (1 + np.exp(-turns * scores[forks])))
    assert steps.prod(axis=1).sum() == pytest.approx(1)
