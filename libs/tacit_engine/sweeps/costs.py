"""Whether a sweep can run on a corpus, and roughly what it will cost."""

import math
from statistics import fmean
from typing import NamedTuple

from tacit_engine.errors import InputError
from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.plans import planned, total_trials, trial_at
from tacit_engine.sweeps.trials import training_of
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.training.checks import check_trainable, estimated_seconds, vocabulary_size
from tacit_engine.words.vocabulary import Vocabulary

_SAMPLED_TRIALS = 37
_SCORING_SECONDS = 0.2
_SCORING_SECONDS_PER_VALUE = 3e-7
"""For each coordinate of each labelled document's mean vector."""


class Cost(NamedTuple):
    trials: int
    trainings: int
    seconds: float
    bytes: int


def check_sweep(vocabulary: Vocabulary, config: SweepConfig, pretrained_width: int | None) -> None:
    if "lockf" in config.space and pretrained_width is None:
        raise InputError(
            "lockf does nothing without a pretrained model. Choose one, or leave lockf out."
        )
    # Only these two decide whether a trial can run, and their ends are the hardest cases.
    axes = config.axes()
    lowest = {name: axis.grid()[0] for name, axis in axes.items()}
    highest = [{name: axes[name].grid()[-1]} for name in ("min_count", "size") if name in axes]
    for corner in [lowest, *(lowest | end for end in highest)]:
        check_trainable(vocabulary, trial_at(config, corner, corner.values()), pretrained_width)


def cost_of(corpus: Corpus, config: SweepConfig, slots: int) -> Cost:
    """Trials that cannot be listed yet are taken to be like those that can."""
    listed, trials = planned(config), total_trials(config)
    shared = len({training_of(trial) for trial in listed}) / len(listed)
    trainings = trials if config.strategy == "bayes" else math.ceil(shared * trials)
    sample = listed[:: math.ceil(len(listed) / _SAMPLED_TRIALS)]
    training = fmean(estimated_seconds(corpus.vocabulary, trial) for trial in sample)
    scoring = fmean(_scoring_seconds(corpus, trial) for trial in sample)
    matrix = fmean(4 * t.size * vocabulary_size(corpus.vocabulary, t.min_count) for t in sample)
    # A retrofitted model also keeps the vectors of its training.
    matrices = trainings + trials * fmean(trial.retro > 0 for trial in listed)
    seconds = (trainings * training + trials * scoring) / min(slots, trainings)
    return Cost(trials, trainings, seconds, round(matrices * matrix))


def _scoring_seconds(corpus: Corpus, trial: Hyperparameters) -> float:
    labelled = len(corpus.documents) - int(corpus.documents["label"].null_count)
    return _SCORING_SECONDS + _SCORING_SECONDS_PER_VALUE * labelled * trial.size
