"""Bayesian search: Optuna's TPE, rebuilt from the stored trials for each proposal."""

from collections.abc import Iterator, Sequence

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution
from optuna.trial import TrialState, create_trial

from tacit_engine.sweeps.axes import Axis, Choices
from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.plans import trial_at
from tacit_engine.sweeps.trials import Trial
from tacit_engine.words.hyperparameters import Hyperparameters

STARTUP_TRIALS = 6
"""Scored trials that TPE needs. Optuna's own ten would be half of a typical sweep."""
_ATTEMPTS = 20

optuna.logging.set_verbosity(optuna.logging.WARNING)


def proposals(config: SweepConfig, trials: Sequence[Trial]) -> Iterator[Hyperparameters]:
    """Candidates for the next trial, which may repeat old ones; none while it is too early."""
    merits = [trial.merit for trial in trials if trial.merit is not None]
    if len(merits) < STARTUP_TRIALS:
        return
    axes = config.axes()
    distributions = {name: _distribution(axis) for name, axis in axes.items()}
    seed = (config.seed + len(trials)) % 2**32
    # The constant liar counts pending trials as poor, which keeps parallel trials apart.
    sampler = optuna.samplers.TPESampler(n_startup_trials=0, constant_liar=True, seed=seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    worst = min(merits) - 1
    for trial in trials:
        pending = trial.state == "pending"
        # A model from outside the space still speaks for the axes on which it lies.
        params = {
            name: axes[name].position(value)
            for name, value in trial.hyperparameters
            if name in axes and value in axes[name]
        }
        stored = create_trial(
            state=TrialState.RUNNING if pending else TrialState.COMPLETE,
            value=None if pending else worst if trial.merit is None else trial.merit,
            params=params,
            distributions={name: distributions[name] for name in params},
        )
        study.add_trial(stored)
    for _ in range(_ATTEMPTS):
        positions = study.ask(distributions).params
        yield trial_at(config, axes, (axis.at(positions[name]) for name, axis in axes.items()))


def _distribution(axis: Axis) -> BaseDistribution:
    """Over positions along the axis, so that a list of numbers keeps its order."""
    if isinstance(axis, Choices) and axis.info.scale == "category":
        return CategoricalDistribution([axis.position(value) for value in axis.values])
    return FloatDistribution(0, 1)
