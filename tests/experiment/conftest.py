import pytest

from tests.experiment.samples import TRIPLES, reviews


@pytest.fixture(scope="session")
def reviews_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("reviews") / "reviews.csv"
    reviews().to_csv(path, index=False)
    return path


@pytest.fixture(scope="session")
def corpus(lab, reviews_file):
    return lab.upload_corpus(reviews_file, text="text", label="label", split="split")


@pytest.fixture
def experiment(corpus):
    """A new experiment with two triples. Deleting it stops whatever a test left running."""
    made = corpus.experiment()
    for anchor, synonym, antonym in TRIPLES:
        made.label(anchor, synonyms=[synonym], antonyms=[antonym])
    yield made
    made.delete()
