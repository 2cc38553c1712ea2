import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tacit_engine.words.scoring import documents as labelled_documents
from tacit_engine.words.scoring.metrics import Context, measure
from tacit_engine.words.vectors import WordVectors
from tests.engine.words.scoring.samples import (
    corpus_of,
    in_gensim,
    numbered,
    random_model,
    vocabulary_of,
)

VOCABULARY = vocabulary_of(numbered(300))


def reviews(classes="ab", splits=("train", "train", "test", None), count=4000):
    """Each class has its own taste in words. Every seventh document has no label."""
    rng = np.random.default_rng(0)
    tastes = dict(zip(classes, rng.dirichlet(np.ones(300), len(classes)), strict=True))
    names = rng.choice(list(classes), count).tolist()
    documents = [rng.choice(300, rng.integers(1, 40), p=tastes[name]) for name in names]
    names[::7] = [None] * len(names[::7])
    return corpus_of(VOCABULARY, documents, names, [splits[i % len(splits)] for i in range(count)])


def by_scikit_learn(model, corpus, split):
    keyed, names = in_gensim(model), np.array(corpus.documents["label"].to_pylist())
    documents = np.split(np.array(VOCABULARY.words)[corpus.tokens], corpus.offsets[1:-1])
    means = np.array([keyed.get_mean_vector(list(d), pre_normalize=False) for d in documents])
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    pipeline.fit(means[split.fitted], names[split.fitted])
    return pipeline.score(means[split.scored], names[split.scored])


@pytest.mark.parametrize("classes", ["ab", "abcd"])
@pytest.mark.parametrize("final", [False, True])
def test_accuracy_equals_scikit_learns(classes, final, monkeypatch):
    monkeypatch.setattr(labelled_documents, "_BLOCK_TOKENS", 5000)
    context = Context(reviews(classes), {})
    model = random_model(VOCABULARY, known=200)
    split = context.documents.final if final else context.documents.validation
    expected = by_scikit_learn(model, context.corpus, split)
    assert 1 / len(classes) + 0.1 < expected < 0.95
    assert measure(model, context, final).metrics == {
        "accuracy": pytest.approx(expected, abs=0.002)
    }


def test_an_imported_model_scores_as_its_trained_twin_does():
    context, trained = Context(reviews(), {}), random_model(VOCABULARY, known=200)
    words = ["foreign", *(word.upper() for word in VOCABULARY.words[199::-1])]
    imported = WordVectors.of(vocabulary_of(words), np.vstack([np.ones(12), trained.matrix[::-1]]))
    assert measure(imported, context).metrics == pytest.approx(
        measure(trained, context).metrics, abs=0.002
    )


def test_the_fifth_is_fixed_and_leaves_the_test_split_alone():
    corpus = reviews()
    documents = Context(corpus, {}).documents
    labelled = [row for row in range(4000) if row % 7]
    assert documents.final.scored.tolist() == [row for row in labelled if row % 4 == 2]
    assert documents.final.fitted.tolist() == [row for row in labelled if row % 4 < 2]
    assert sorted(np.concatenate(documents.validation)) == documents.final.fitted.tolist()
    assert len(documents.validation.scored) == len(documents.final.fitted) // 5
    again = Context(corpus, {}).documents
    assert np.array_equal(again.validation.scored, documents.validation.scored)


def test_without_a_test_split_a_fifth_is_kept_for_the_final_evaluation():
    documents = Context(reviews(splits=["train"], count=700), {}).documents
    assert len(documents.final.scored) == 600 // 5
    assert set(documents.final.scored).isdisjoint(np.concatenate(documents.validation))


@pytest.mark.parametrize("names", [[None] * 20, ["a"] * 20, ["a", "b", None], numbered(400)])
def test_there_is_no_accuracy_with_too_few_or_too_many_labels(names):
    context = Context(
        corpus_of(VOCABULARY, [[1, 2]] * len(names), names, ["train"] * len(names)), {}
    )
    assert measure(random_model(VOCABULARY), context) == ({}, {})


@pytest.mark.parametrize(
    "model",
    [
        random_model(VOCABULARY, known=2),
        random_model(vocabulary_of(["le", "la"])),
        WordVectors.of(VOCABULARY, np.zeros((300, 4))),
        WordVectors.of(VOCABULARY, np.full((300, 4), np.nan)),
    ],
    ids=["mostly unknown", "foreign", "zeros", "diverged"],
)
def test_unknown_words_and_empty_vectors_score_about_chance(model):
    assert 0.4 < measure(model, Context(reviews(), {})).metrics["accuracy"] < 0.6
