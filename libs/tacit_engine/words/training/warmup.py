"""Pay the costs of a first call before anyone is waiting for a model."""

import numpy as np
import pyarrow as pa

from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.trainer import train
from tacit_engine.words.vocabulary import Vocabulary


def warm_up() -> None:
    """Compile every kernel, or load it from Numba's cache, by training on two words."""
    corpus = Corpus(
        Vocabulary(pa.table({"word": ["warm", "up"], "count": [1, 1]})),
        pa.table({"token": np.arange(2, dtype=np.int32)}),
        pa.table({"end": [2]}),
    )
    train(corpus, Hyperparameters(architecture="skipgram", min_count=1, epochs=1))
    train(corpus, Hyperparameters(architecture="cbow", min_count=1, epochs=1))
