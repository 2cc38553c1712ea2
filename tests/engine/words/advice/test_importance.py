from itertools import product

import numpy as np
import pytest

from tacit_engine.words.advice.front import pareto_front
from tacit_engine.words.advice.importance import importance
from tests.engine.words.advice.samples import SCORE, SECONDS, entrants, random_settings


def verdicts(models):
    return {effect.name: effect.verdict for effect in importance(models, SCORE).effects}


def test_planted_effects_are_found_with_their_shares_and_curves():
    settings = random_settings(150)
    hill = -np.array([np.log10(each["alpha"] / 0.03) ** 2 for each in settings])
    step = 0.2 * np.array([each["architecture"] == "cbow" for each in settings])
    scores = hill + step + np.random.default_rng(1).normal(0, 0.05, 150)
    found = importance(entrants(settings, scores), SCORE)

    alpha, architecture, *others = found.effects
    assert (alpha.name, architecture.name, architecture.best) == ("alpha", "architecture", "cbow")
    assert [each.verdict for each in others] == ["no evidence"] * 2
    assert alpha.share == pytest.approx(hill.var() / scores.var(), abs=0.07)
    assert architecture.share == pytest.approx(step.var() / scores.var(), abs=0.07)
    assert 0.02 < alpha.best < 0.045
    truth = [step.mean() - np.log10(point.value / 0.03) ** 2 for point in alpha.curve]
    assert [point.mean for point in alpha.curve] == pytest.approx(truth, abs=0.09)


@pytest.mark.parametrize("count", [12, 60])
def test_nothing_matters_in_noise(count):
    random, settings = np.random.default_rng(0), random_settings(count)
    runs = [verdicts(entrants(settings, random.normal(size=count))) for _ in range(100)]
    assert sum("matters" in run.values() for run in runs) <= 3


def test_variants_in_retro_do_not_multiply_a_trainings_luck():
    random = np.random.default_rng(0)
    settings = [own | {"retro": r} for own in random_settings(12) for r in (0, 0.2, 0.4, 0.6, 0.8)]
    runs = [verdicts(entrants(settings, np.repeat(random.normal(size=12), 5))) for _ in range(50)]
    assert sum("matters" in run.values() for run in runs) <= 2


def test_what_only_changed_together_is_untested():
    settings = [{"window": n, "epochs": n, "size": s} for n, s in product([1, 2, 3], [8, 16, 32])]
    scores = [each["window"] + each["size"] for each in settings]
    assert verdicts(entrants(settings, scores)) == {
        "size": "matters",
        "window": "untested",
        "epochs": "untested",
    }


@pytest.mark.parametrize("count", [0, 1, 2, 30])
def test_equal_scores_have_no_cause(count):
    assert "matters" not in verdicts(entrants(random_settings(count), [0.3] * count)).values()


def test_the_front_is_the_healthy_models_that_none_dominates():
    scores, seconds = np.random.default_rng(0).integers(12, size=(2, 60))
    seconds += 2 * scores
    models = entrants(random_settings(60), scores, seconds=seconds)
    junk = models[0]._replace(id="junk", metrics={"score": 99, "seconds": 0}, healthy=False)
    points = list(zip(scores, seconds, strict=True))
    expected = {
        f"m{at}"
        for at, (s, t) in enumerate(points)
        if not any(a >= s and b <= t and (a, b) != (s, t) for a, b in points)
    }
    found = pareto_front([*models, junk], SCORE, SECONDS)
    assert (set(found.models), found.trade_off) == (expected, True)


def test_unrelated_metrics_have_no_trade_off():
    scores, seconds = np.random.default_rng(0).random((2, 60))
    models = entrants(random_settings(60), scores, seconds=seconds)
    assert not pareto_front(models, SCORE, SECONDS).trade_off
