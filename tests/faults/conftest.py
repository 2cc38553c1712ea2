import numpy as np
import pandas as pd
import pytest

from tests.faults.ordeal import Ordeal


@pytest.fixture(scope="module")
def corpus_id(deployment):
    """3,000 words of five uses each, so that vectors are quick to train and large to store."""
    words = np.random.default_rng(0).permutation([f"w{number}" for number in range(3000)] * 5)
    texts = pd.DataFrame({"text": [" ".join(row) for row in words.reshape(-1, 30)]})
    with deployment.connect() as lab:
        return lab.upload_corpus(texts).id


@pytest.fixture(scope="module")
def undisturbed(deployment, corpus_id):
    """The vectors that a sweep makes when nothing goes wrong."""
    with Ordeal(deployment, corpus_id) as ordeal:
        vectors = ordeal.vectors()
    assert len(set(vectors) - {None}) == len(vectors)
    return vectors


@pytest.fixture
def ordeal(deployment, corpus_id, undisturbed):
    with Ordeal(deployment, corpus_id) as ordeal:
        yield ordeal
