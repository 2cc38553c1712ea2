import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold import TSNE, _t_sne, trustworthiness
from threadpoolctl import threadpool_limits

from tacit_engine.errors import InputError
from tacit_engine.words.queries.atlas import vocabulary_layout
from tacit_engine.words.queries.layout import layout
from tacit_engine.words.queries.parsing import parse_query
from tacit_engine.words.queries.tsne import affinities, perplexity_for
from tacit_engine.words.vectors import WordVectors
from tests.engine.words.scoring.samples import numbered, vocabulary_of

WORDS = numbered(250)
QUERY = parse_query("w0")


def topics(seed=0):
    """Word i is in topic i mod 5. The seed changes only a little noise."""
    rng = np.random.default_rng(0)
    matrix = np.tile(rng.normal(size=(5, 20)), (50, 1)) + rng.normal(0, 0.7, (250, 20))
    noise = np.random.default_rng(seed).normal(0, 0.1, matrix.shape)
    return WordVectors.of(vocabulary_of(WORDS), matrix + noise)


MODEL = topics()


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """scikit-learn's threads spin at their barriers when the cores are busy."""
    with threadpool_limits(1):
        yield


@pytest.mark.parametrize(("count", "perplexity"), [(3, 1.5), (16, 5), (201, 30)])
def test_affinities_equal_scikit_learns_at_a_perplexity_that_follows_the_count(count, perplexity):
    units = MODEL.units(slice(count))
    expected = _t_sne._joint_probabilities(squareform(pdist(units, "sqeuclidean")), perplexity, 0)
    assert perplexity_for(count) == perplexity
    np.testing.assert_allclose(affinities(units), squareform(expected), rtol=0.01, atol=1e-6)


@pytest.mark.parametrize("count", [16, 201])
def test_the_layout_is_as_trustworthy_as_scikit_learns(count):
    units = MODEL.units(slice(count))
    theirs = TSNE(perplexity=perplexity_for(count), random_state=0).fit_transform(units)
    ours = layout(MODEL, QUERY, WORDS[1:count])
    assert trustworthiness(units, ours) > trustworthiness(units, theirs) - 0.01
    assert np.array_equal(ours, layout(MODEL, QUERY, WORDS[1:count]))


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_few_words_get_places_of_their_own(count):
    positions = layout(MODEL, QUERY, WORDS[1 : count + 1])
    assert positions.shape == (count + 1, 2)
    assert pdist(positions).min() > 0.1
    heaped = dict.fromkeys(WORDS, (0.0, 0.0))
    assert pdist(layout(MODEL, QUERY, WORDS[1 : count + 1], heaped)).min() > 0.1


def test_a_query_alone_is_at_the_centre():
    assert layout(MODEL, QUERY, []).tolist() == [[0, 0]]


def test_unknown_words_have_no_place_and_repeated_ones_share_theirs():
    positions = layout(MODEL, parse_query("w0, w1 - w2"), ["w3", "nowhere", "w0"])
    assert np.isnan(positions[:, 0]).tolist() == [False, False, False, True, False]
    assert np.array_equal(positions[0], positions[4])


def test_identical_vectors_get_finite_places():
    model = WordVectors.of(MODEL.vocabulary, np.ones((20, 4)))
    assert np.isfinite(layout(model, QUERY, WORDS[1:20])).all()
    assert np.isfinite(vocabulary_layout(model, 20)).all()


def test_words_stay_near_their_previous_places_in_a_similar_model():
    before = layout(MODEL, QUERY, WORDS[1:40]) @ [[0, 1], [1, 0]]
    previous = dict(zip(WORDS, map(tuple, before), strict=False))

    def jump(previous):
        after = layout(topics(seed=1), QUERY, WORDS[1:45], previous)
        return np.linalg.norm(after[:40] - before, axis=1).mean()

    assert jump(previous) < 0.3 < jump(None)


def test_adding_a_word_barely_moves_the_others():
    before = layout(MODEL, QUERY, WORDS[1:60])
    after = layout(MODEL, QUERY, WORDS[1:61], dict(zip(WORDS, map(tuple, before), strict=False)))
    assert np.linalg.norm(after[:60] - before, axis=1).mean() < 0.1


def test_too_many_words_are_refused():
    with pytest.raises(InputError, match="1,000 words at most"):
        layout(MODEL, QUERY, numbered(1001))
    with pytest.raises(InputError, match="50,000"):
        vocabulary_layout(MODEL, 10**6)


def test_the_vocabularys_map_keeps_topics_together_and_reports_progress():
    reports = []
    positions = vocabulary_layout(MODEL, 100, lambda fraction, stage: reports.append(fraction))
    nearest = np.argsort(squareform(pdist(positions)))[:, 1]
    assert np.mean(nearest % 5 == np.arange(100) % 5) > 0.95
    assert len(reports) > 1


@pytest.mark.parametrize("limit", [1, 2, 4])
def test_a_tiny_vocabulary_has_a_map(limit):
    assert len(np.unique(vocabulary_layout(MODEL, limit), axis=0)) == limit
