import numpy as np
import pyarrow as pa
import pytest

from tacit_engine.errors import InputError
from tacit_engine.words.word_table import word_table
from tests.engine.words.scoring.samples import labels, random_model, vocabulary_of

CORPUS = vocabulary_of(["the", "good", "bad", "fine", "may", "rare"], [60, 50, 40, 30, 20, 1])
MODEL = random_model(CORPUS, known=5)


def test_rows_are_the_commonest_and_the_labelled_words_but_not_the_held_out():
    known = labels("good", "fine rare") + labels("good", antonyms="bad may", held_out=True)
    table = word_table(MODEL, CORPUS, known, None, 3)
    assert table.drop_columns("vector").to_pydict() == {
        "word": ["the", "good", "bad", "fine"],
        "frequency": [60, 50, 40, 30],
        "frequency rank": [1, 2, 3, 4],
        "label": [None, "anchor", None, "synonym"],
        "anchor": [None, "good", None, "good"],
    }
    assert np.array_equal(table["vector"].to_pylist(), MODEL.matrix[:4])


def test_a_lexicon_joins_by_the_column_that_holds_words():
    lexicon = pa.table(
        {
            "tone": ["good", "bad", "name", None, "bad", "good"],
            "term": ["Fine", "bad", "May", "may", "bad", None],
            "frequency": [1, 2, 3, 4, 2, 6],
        }
    )
    found = word_table(MODEL, CORPUS, [], lexicon, 1).to_pydict()
    assert found["word"] == ["the", "bad", "fine", "may"]
    assert found["in lexicon"] == ["no", "yes", "yes", "yes"]
    assert found["tone"] == [None, "bad", "good", None]
    assert found["lexicon frequency"] == [None, 2, 1, 4]


@pytest.mark.parametrize(
    ("words", "message"), [(["x", "y"], "No column"), (["bad", "bad"], "“bad” in several rows")]
)
def test_a_lexicon_that_cannot_be_joined_is_refused(words, message):
    with pytest.raises(InputError, match=message):
        word_table(MODEL, CORPUS, [], pa.table({"word": words, "valence": [1, 2]}), 3)
