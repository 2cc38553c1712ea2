"""What a sweep trains next. It has no driver: the answer depends only on the stored trials."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.multiscale import current_round
from tacit_engine.sweeps.plans import drawn, planned, total_trials
from tacit_engine.sweeps.trials import Trial, training_of
from tacit_engine.words.hyperparameters import Hyperparameters


def next_trainings(
    config: SweepConfig, trials: Sequence[Trial], slots: int, earlier: Sequence[Trial] = ()
) -> list[list[Hyperparameters]]:
    """Up to `slots` trainings, each a list of new trials that differ only in `retro`.

    With a free slot, an empty answer means that the sweep waits for its pending trials or, if it
    has none, that it is complete. `trials` are in the order in which they were made, and `earlier`
    are the experiment's other models.
    """
    room = total_trials(config) - len(trials)
    if slots <= 0 or room <= 0:
        return []
    if config.informed:
        trials = [*earlier, *trials]
    if config.strategy == "bayes":
        candidates = _proposed(config, trials, min(slots, room))
    elif config.strategy == "random":
        candidates = drawn(config, len(trials) + room)
    elif config.strategy == "multiscale":
        candidates = current_round(config, trials)
    else:
        candidates = planned(config)

    tried = {trial.hyperparameters for trial in trials}
    trainings = defaultdict(list)
    for candidate in [each for each in candidates if each not in tried][:room]:
        trainings[training_of(candidate)].append(candidate)
    return list(trainings.values())[:slots]


def _proposed(config: SweepConfig, trials: Sequence[Trial], count: int) -> list[Hyperparameters]:
    """TPE's choices, or planned random ones while it has too little to go on or only repeats."""
    from tacit_engine.sweeps.bayes import proposals  # Optuna is slow to import.

    history, plan = list(trials), drawn(config, len(trials) + count)
    for _ in range(count):
        tried = {trial.hyperparameters for trial in history}
        untried = (each for each in chain(proposals(config, history), plan) if each not in tried)
        if (new := next(untried, None)) is None:
            break
        history.append(Trial(hyperparameters=new, state="pending"))
    return [trial.hyperparameters for trial in history[len(trials) :]]
