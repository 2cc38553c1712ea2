import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.schedule import MAX_BATCH_TOKENS, batches, group_size

lengths = st.sampled_from([0, 1, 9_999, 10_000, 10_001, 20_000]) | st.integers(2, 50_000)


@given(st.lists(lengths, min_size=1).filter(any))
def test_batches_cover_every_token_once_and_fit_the_buffers(lengths):
    offsets = np.cumsum([0, *lengths])
    epoch = list(batches(offsets, Hyperparameters(epochs=1)))
    assert [each.bounds[0] for each in epoch] == [0, *(each.bounds[-1] for each in epoch[:-1])]
    assert epoch[-1].bounds[-1] == sum(lengths)
    assert max(each.tokens for each in epoch) < MAX_BATCH_TOKENS
    assert set(offsets) <= {bound for each in epoch for bound in each.bounds}


def test_the_learning_rate_falls_linearly_and_no_seed_repeats():
    run = list(batches(np.arange(0, 50_001, 100), Hyperparameters(alpha=0.1, epochs=2)))
    assert [each.alpha for each in run] == pytest.approx(np.linspace(0.1, 1e-4, 11)[:-1])
    assert len({each.seed for each in run}) == 10


def test_a_tiny_learning_rate_never_rises():
    run = batches(np.array([0, 100]), Hyperparameters(alpha=1e-5))
    assert {each.alpha for each in run} == {1e-5}


@pytest.mark.parametrize(("alpha", "size"), [(1e-320, 10), (0.025, 10), (0.1, 4), (0.2, 2), (5, 1)])
def test_fewer_words_share_a_step_at_a_higher_learning_rate(alpha, size):
    assert group_size(Hyperparameters(alpha=alpha)) == size
    assert group_size(Hyperparameters(alpha=alpha, architecture="cbow")) == 10
