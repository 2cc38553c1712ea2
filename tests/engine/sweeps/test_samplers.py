import math
import random
from statistics import mean

import pytest

from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.plans import planned, total_trials
from tacit_engine.sweeps.samplers import next_trainings
from tacit_engine.sweeps.trials import Trial
from tacit_engine.words.hyperparameters import Hyperparameters

STRATEGIES = ["grid", "multiscale", "random", "bayes"]
RANGES = {"alpha": {"low": 0.005, "high": 0.5}, "retro": {"low": 0, "high": 1}}


def hill(hyper):
    return -(math.log10(hyper.alpha / 0.1) ** 2) - 4 * (hyper.retro - 0.7) ** 2


def run(config, objective=hill, slots=2):
    """Trainings finish one at a time, and each asks for more, as they do in the workers."""
    trials, running = {}, []
    while True:
        for training in next_trainings(config, list(trials.values()), slots - len(running)):
            assert trials.keys().isdisjoint(training)
            trials |= {hyper: Trial(hyperparameters=hyper, state="pending") for hyper in training}
            running.append(training)
        if not running:
            return list(trials)
        assert len(running) <= slots
        for hyper in running.pop(0):
            value = objective(hyper)
            state = "failed" if value is None else "done"
            trials[hyper] = Trial(hyperparameters=hyper, state=state, value=value)


def test_trials_that_differ_only_in_retro_share_a_training():
    config = SweepConfig(space={"window": [2, 5, 10], "retro": [0, 0.5]}, fixed={"size": 8})
    assert next_trainings(config, [], 2) == [
        [Hyperparameters(size=8, window=window, retro=retro) for retro in (0, 0.5)]
        for window in (2, 5)
    ]
    assert len(run(config)) == total_trials(config) == 6


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("objective", [hill, lambda hyper: None], ids=["scored", "failing"])
def test_a_small_space_is_used_up_and_the_sweep_ends(strategy, objective):
    space = {"window": {"low": 1, "high": 3}, "hs": [True, False], "seed": [0, 1]}
    tried = run(SweepConfig(space=space, strategy=strategy, trials=50), objective)
    assert len(tried) == 12


@pytest.mark.parametrize("strategy", ["random", "bayes"])
def test_a_search_is_repeatable_and_stays_in_its_space(strategy):
    config = SweepConfig(space=RANGES | {"size": [8, 16, 64]}, strategy=strategy, trials=15)
    tried = run(config)
    assert len(tried) == total_trials(config) == 15
    assert all(0.005 <= each.alpha <= 0.5 and each.size in (8, 16, 64) for each in tried)
    assert tried == run(config) != run(config.model_copy(update={"seed": 1}))


def test_random_draws_follow_the_axiss_scale_and_favour_no_integer():
    space = RANGES | {"window": {"low": 1, "high": 4}}
    drawn = planned(SweepConfig(space=space, strategy="random", trials=1000))
    assert mean(each.alpha < 0.05 for each in drawn) == pytest.approx(0.5, abs=0.05)
    assert mean(each.window == 1 for each in drawn) == pytest.approx(0.25, abs=0.05)


def test_a_multiscale_round_waits_and_then_refines_around_the_best():
    space = {"window": [2, 6, 10], "size": [25, 100], "hs": [False, True]}
    config = SweepConfig(space=space, strategy="multiscale")
    best = Hyperparameters(window=6, size=100, hs=True)
    first = [Trial(hyperparameters=h, state="done", value=h == best) for h in planned(config)]
    unfinished = Trial(hyperparameters=first[0].hyperparameters, state="pending")
    assert next_trainings(config, [unfinished, *first[1:]], 9) == []
    second = {(h.window, h.size, h.hs) for (h,) in next_trainings(config, first, 9)}
    assert second == {(w, s, True) for w in (4, 6, 8) for s in (50, 100)} - {(6, 100, True)}


def test_multiscale_closes_in_on_the_peak():
    config = SweepConfig(space=RANGES, strategy="multiscale", rounds=4)
    tried = run(config)
    best = max(tried, key=hill)
    assert len(tried) <= total_trials(config)
    assert (best.alpha, best.retro) == pytest.approx((0.1, 0.7), rel=0.15)


def test_multiscale_ends_even_if_new_labels_keep_changing_the_scores():
    config, rng, tried = SweepConfig(space=RANGES, strategy="multiscale"), random.Random(0), []
    for _ in range(total_trials(config) + 1):
        trials = [Trial(hyperparameters=h, state="done", value=rng.random()) for h in tried]
        tried += [hyper for training in next_trainings(config, trials, 1) for hyper in training]
    assert len(set(tried)) == len(tried) <= total_trials(config)


def test_bayes_starts_at_the_defaults_that_lie_in_the_space():
    config = SweepConfig(space=RANGES | {"size": [8, 16, 32]}, strategy="bayes")
    assert next_trainings(config, [], 1) == [[Hyperparameters(size=16)]]


def test_bayes_beats_random_search_within_twenty_trials():
    def regret(strategy):
        configs = (SweepConfig(space=RANGES, strategy=strategy, seed=seed) for seed in range(12))
        return mean(-max(map(hill, run(config))) for config in configs)

    assert regret("bayes") < regret("random") / 2


def test_bayes_steers_away_from_trials_that_fail():
    def fails_when_fast(hyper):
        return None if hyper.alpha > 0.05 else hyper.retro

    configs = (SweepConfig(space=RANGES, strategy="bayes", trials=30, seed=s) for s in range(3))
    late = [hyper for config in configs for hyper in run(config, fails_when_fast)[20:]]
    assert mean(hyper.alpha > 0.05 for hyper in late) < 0.3
