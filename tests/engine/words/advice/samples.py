"""Word vectors with topics, and fields of models with known scores."""

import numpy as np
from scipy.stats import ortho_group

from tacit_engine.words.advice.entrants import Entrant
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.scoring.metrics import MetricInfo
from tacit_engine.words.vectors import WordVectors
from tests.engine.words.scoring.samples import numbered, vocabulary_of

WORDS, TOPICS, SIZE = 1500, 100, 48
VOCABULARY = vocabulary_of(numbered(WORDS), 10**6 // np.arange(1, WORDS + 1))
SCORE = MetricInfo(name="score", label="Score", help="")
SECONDS = MetricInfo(name="seconds", label="Seconds", help="", higher_is_better=False)


def meanings(seed=0):
    """Word i is of topic i mod TOPICS."""
    random = np.random.default_rng(seed)
    topics = random.normal(size=(TOPICS, SIZE))
    return topics[np.arange(WORDS) % TOPICS] + 0.6 * random.normal(size=(WORDS, SIZE))


def trained(matrix, seed, noise=0.05):
    """As another seed would find them: turned at random, and blurred by `noise`."""
    blur = np.reshape(noise, (-1, 1)) * np.random.default_rng(seed).normal(size=matrix.shape)
    return WordVectors.of(VOCABULARY, (matrix + blur) @ ortho_group.rvs(SIZE, random_state=seed))


def entrants(settings, scores, **metrics):
    columns = {"score": scores} | metrics
    return [
        Entrant(
            f"m{at}", Hyperparameters(**own), None, {n: float(v[at]) for n, v in columns.items()}
        )
        for at, own in enumerate(settings)
    ]


def random_settings(count, seed=0):
    random = np.random.default_rng(seed)
    return [
        {
            "alpha": float(10 ** random.uniform(-2.3, -0.7)),
            "window": int(random.integers(1, 11)),
            "negative": int(random.integers(1, 16)),
            "architecture": str(random.choice(["skipgram", "cbow"])),
        }
        for _ in range(count)
    ]
