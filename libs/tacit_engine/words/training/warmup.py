"""Pay the costs of a first call before anyone is waiting for a model."""

import numpy as np
import pyarrow as pa

from tacit_engine.devices import CPU, Device
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.trainer import train
from tacit_engine.words.vocabulary import Vocabulary


def warm_up(device: Device = CPU) -> None:
    """Compile every kernel, or load it from its cache, by training on two words."""
    corpus = Corpus(
        Vocabulary(pa.table({"word": ["warm", "up"], "count": [1, 1]})),
        pa.table({"token": np.arange(2, dtype=np.int32)}),
        pa.table({"end": [2]}),
    )
    for architecture in "skipgram", "cbow":
        hyper = Hyperparameters(architecture=architecture, min_count=1, sample=0, epochs=1)
        train(corpus, hyper, device=device)
