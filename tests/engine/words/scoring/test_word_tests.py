import numpy as np
import pytest

from tacit_engine.words.files.word_tests import read_word_test
from tacit_engine.words.scoring.metrics import Context, describe_metrics, measure
from tacit_engine.words.vectors import WordVectors
from tests.engine.words.scoring.samples import corpus_of, in_gensim, numbered, vocabulary_of

SIDE = 60
COMMON = SIDE * SIDE
VOCABULARY = vocabulary_of(numbered(COMMON + 100), [9] * COMMON + [1] * 100)
CORPUS = corpus_of(VOCABULARY, [[0]])


def grid_model(known):
    """Word 60·i + j is row i plus column j plus noise, so that some analogies are solved."""
    rng = np.random.default_rng(0)
    matrix = (rng.normal(size=(SIDE + 2, 1, 24)) + rng.normal(size=(1, SIDE, 24))).reshape(-1, 24)
    return WordVectors.of(VOCABULARY, (matrix + rng.normal(0, 0.6, matrix.shape))[:known])


def measured(model, path):
    return measure(model, Context(CORPUS, {"set": read_word_test(path.read_bytes())})).metrics


@pytest.fixture
def analogies(tmp_path):
    corners = np.random.default_rng(1).integers(SIDE, size=(700, 4))
    lines = [
        " ".join(f"W{SIDE * row + column}" for row in (i, k) for column in (j, m))
        for i, j, k, m in corners
    ]
    (tmp_path / "analogies").write_text("\n".join([": grid", *lines]))
    return tmp_path / "analogies"


@pytest.fixture
def similarities(tmp_path):
    rng, keyed = np.random.default_rng(2), in_gensim(grid_model(COMMON))
    lines = [
        f"w{a}\tw{b}\t{keyed.similarity(f'w{a}', f'w{b}') + rng.normal(0, 0.2):.1f}"
        for a, b in rng.integers(COMMON, size=(200, 2))
    ]
    (tmp_path / "similarities").write_text("\n".join(lines))
    return tmp_path / "similarities"


@pytest.mark.parametrize("known", [COMMON, 3000])
def test_analogies_equal_gensims_and_a_missing_word_is_a_wrong_answer(analogies, known):
    model = grid_model(known)
    keyed = in_gensim(model)
    expected, _ = keyed.evaluate_word_analogies(analogies, dummy4unknown=True)
    total = keyed.evaluate_word_analogies(analogies)[1][-1]
    assert 0.1 < expected < 0.9
    assert measured(model, analogies) == {
        "set": pytest.approx(expected),
        "set_coverage": (len(total["correct"]) + len(total["incorrect"])) / 700,
    }


@pytest.mark.parametrize("known", [COMMON, 3000])
def test_similarity_equals_gensims_and_a_missing_word_has_cosine_zero(similarities, known):
    model = grid_model(known)
    _, spearman, unknown = in_gensim(model).evaluate_word_pairs(similarities, dummy4unknown=True)
    expected = {"set": spearman.statistic, "set_coverage": 1 - unknown / 100}
    assert measured(model, similarities) == pytest.approx(expected, abs=1e-4)


def test_a_model_that_keeps_rare_words_sits_the_same_test(analogies, similarities):
    for path, line in ((analogies, "w1 w2 w3601 w3602"), (similarities, "w1\tw3601\t0.5")):
        path.write_text(f"{path.read_text()}\n{line}")
        result = measured(grid_model(COMMON + 100), path)
        assert result == measured(grid_model(COMMON), path)
        assert 0.99 < result["set_coverage"] < 1


def test_zero_vectors_score_zero(analogies, similarities):
    model = WordVectors.of(VOCABULARY, np.zeros((COMMON, 4)))
    assert measured(model, analogies)["set"] == measured(model, similarities)["set"] == 0


@pytest.mark.parametrize("text", ["le la 1\nun une 2", "le la un une"])
def test_a_set_in_another_language_has_only_its_coverage(tmp_path, text):
    (tmp_path / "set").write_text(text)
    assert measured(grid_model(COMMON), tmp_path / "set") == {"set_coverage": 0}


def test_a_sets_metrics_are_described(analogies):
    described = {info.name for info in describe_metrics({"set": "analogy"})}
    assert measured(grid_model(COMMON), analogies).keys() < described
