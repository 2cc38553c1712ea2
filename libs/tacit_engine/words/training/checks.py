"""What can be said about a training before it starts. This module is light."""

import math

import numpy as np

from tacit_engine.errors import InputError
from tacit_engine.wording import counted
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.sampling import keep_chances
from tacit_engine.words.training.schedule import group_size
from tacit_engine.words.vocabulary import Vocabulary

MAX_NUMBERS = 250_000_000
"""The most that words × size may be: 1 GB of vectors, and two or three times that to train."""


def vocabulary_size(vocabulary: Vocabulary, min_count: int) -> int:
    """How many words occur at least `min_count` times. They are the vocabulary's first."""
    return int(np.count_nonzero(vocabulary.counts >= min_count))


def check_trainable(
    vocabulary: Vocabulary, hyper: Hyperparameters, pretrained_width: int | None
) -> None:
    if len(vocabulary) < 2:
        raise InputError("Training needs at least two different words. Upload more text.")
    words = vocabulary_size(vocabulary, hyper.min_count)
    if words < 2:
        highest, second = vocabulary.counts[:2].tolist()
        raise InputError(
            f"min_count={hyper.min_count} leaves {counted(words, 'word')} to train: the highest "
            f"count in this corpus is {highest:,}. Lower min_count to {second} or less."
        )
    if pretrained_width not in (None, hyper.size):
        raise InputError(
            f"The pretrained model has size {pretrained_width}, and this one has size "
            f"{hyper.size}. Set size={pretrained_width}, or choose another pretrained model."
        )
    if words * hyper.size > MAX_NUMBERS:
        raise InputError(
            f"{words:,} words of size {hyper.size} make {words * hyper.size:,} numbers, and the "
            f"limit is {MAX_NUMBERS:,}. Raise min_count or lower size."
        )


def estimated_seconds(vocabulary: Vocabulary, hyper: Hyperparameters) -> float:
    """A rough time on one thread, from a fit to timings on a server core with AVX-512."""
    counts = vocabulary.counts[: vocabulary_size(vocabulary, hyper.min_count)]
    if not len(counts):
        return 0.0
    kept = counts * keep_chances(counts, hyper.sample)
    path = float(np.average(np.log2(counts.sum() / counts), weights=kept)) if hyper.hs else 0
    targets = max(path + hyper.negative + 1, 6)
    context = hyper.window + 1
    examples = max(1, context / group_size(hyper))
    products = context * targets if hyper.architecture == "skipgram" else context
    lines = math.ceil(hyper.size / 16)
    nanoseconds = 20 + examples * targets * (2 + 2 * lines) + products * (1 + 0.3 * lines)
    return float(kept.sum()) * hyper.epochs * nanoseconds / 1e9
