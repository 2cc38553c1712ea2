import pytest

from tacit_engine.words.concordance import Example, examples, preview
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.reading import read_corpus


@pytest.fixture
def corpus_of(tmp_path):
    def read(*lines):
        (tmp_path / "blob").write_text("\n".join(lines))
        return read_corpus([("lines.txt", tmp_path / "blob")], CorpusOptions())[0]

    return read


def test_preview_cuts_documents_and_tokens(corpus_of):
    corpus = corpus_of("One two three.", "Four", "Five six")
    assert preview(corpus, documents=2, tokens=2) == [["one", "two"], ["four"]]
    assert preview(corpus) == [["one", "two", "three"], ["four"], ["five", "six"]]


def test_examples_stay_within_different_documents(corpus_of):
    corpus = corpus_of("cat sees cat", "no pets", "a black cat", "cat", "last cat")
    assert examples(corpus, corpus.vocabulary.index["cat"], count=3) == [
        Example(before="", word="cat", after="sees cat"),
        Example(before="a black", word="cat", after=""),
        Example(before="", word="cat", after=""),
    ]


def test_a_rare_word_is_found_deep_in_a_long_corpus(corpus_of):
    corpus = corpus_of("hay " * 200_000, "hay " * 200_000 + "needle " + "straw " * 50)
    assert examples(corpus, corpus.vocabulary.index["needle"]) == [
        Example(before=" ".join(["hay"] * 10), word="needle", after=" ".join(["straw"] * 10))
    ]
