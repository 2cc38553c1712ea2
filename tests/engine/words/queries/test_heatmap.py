import numpy as np
import pytest
from scipy.cluster import hierarchy

from tacit_engine.words.queries.agreement import cluster_rows
from tacit_engine.words.queries.heatmap import heatmap
from tacit_engine.words.queries.parsing import parse_query
from tests.engine.words.scoring.samples import in_gensim, numbered, random_model, vocabulary_of

VOCABULARY = vocabulary_of(numbered(300))
MODELS = [
    random_model(VOCABULARY, known=150, size=5, seed=1),
    random_model(VOCABULARY),
    random_model(vocabulary_of(numbered(250)[::-1]), seed=2),
    random_model(vocabulary_of(["le", "la"])),
]


def test_cells_are_gensims_cosines_and_ranks_or_nan():
    result = heatmap(MODELS, 1, parse_query("w1 - w2 + w3"), ["w299", "nowhere"], 20, ranks=True)
    words = [column.word for column in result.columns]
    for row, model in enumerate(MODELS[:3]):
        found = in_gensim(model).most_similar(["w1", "w3"], ["w2"], topn=300)
        cells = {word: (cosine, rank) for rank, (word, cosine) in enumerate(found, 1)}
        cosines, ranks = np.transpose([cells.get(word, (np.nan, np.nan)) for word in words])
        np.testing.assert_allclose(result.cosines[row], cosines, atol=1e-6)
        np.testing.assert_array_equal(result.ranks[row], ranks)
    assert result.cosines.dtype == np.float32
    assert result.ranks[1, :20].tolist() == list(range(1, 21))
    assert np.isnan(result.cosines[3]).all()
    expected = [*np.nanstd(result.cosines[:, :-1], axis=0), 0]
    np.testing.assert_allclose(result.disagreement, expected, atol=1e-6)


def test_a_word_that_only_some_models_know_is_nan_and_never_zero():
    result = heatmap(MODELS, 0, parse_query("w1"), ["w200"], 3)
    assert np.isnan(result.cosines[:, -1]).tolist() == [True, False, False, True]


def test_each_side_measures_its_neighbours_and_the_labelled_words_once():
    keyed = in_gensim(MODELS[1])
    first, second = (keyed.most_similar(word)[0][0] for word in ("w1", "w200"))
    result = heatmap(MODELS, 1, parse_query("w1 w200"), [first, "w1", "w1"], 1)
    assert [(column.word, column.side, column.neighbour) for column in result.columns] == [
        (first, 0, True),
        (second, 1, True),
        (first, 1, False),
        ("w1", 1, False),
    ]
    assert result.cosines[1, 3] == pytest.approx(keyed.similarity("w1", "w200"), abs=1e-6)
    assert np.isnan(result.cosines[0, 1:]).all()


def test_one_model_of_one_word():
    result = heatmap([random_model(vocabulary_of(["a"]))], 0, parse_query("a"), [], 15, True)
    assert result.cosines.shape == result.ranks.shape == (1, 0)
    assert (result.dendrogram.order, result.dendrogram.merges) == ([0], [])


def test_clustering_equals_scipys_when_every_cell_is_known():
    cells = np.random.default_rng(0).uniform(-1, 1, (30, 16)).astype(np.float32)
    expected, dendrogram = hierarchy.linkage(cells / 4, "average"), cluster_rows(cells)
    np.testing.assert_allclose(dendrogram.merges, expected[:, :3], atol=1e-6)
    assert dendrogram.order == hierarchy.leaves_list(expected).tolist()


def test_rows_are_clustered_on_shared_cells_and_an_empty_row_joins_last():
    gap = np.nan
    cells = np.array([[0.9, 0.9], [gap, gap], [0.1, 0.2], [0.8, gap], [gap, 0.2]], np.float32)
    merges = cluster_rows(cells).merges
    assert [merge[:2] for merge in merges] == [(2, 4), (0, 3), (5, 6), (1, 7)]
    assert [merge[2] for merge in merges[:2]] == pytest.approx([0, 0.1], abs=1e-6)
