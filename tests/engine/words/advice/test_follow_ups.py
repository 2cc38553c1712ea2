import numpy as np
import pytest

from tacit_engine.errors import InputError
from tacit_engine.sweeps.config import Range
from tacit_engine.sweeps.samplers import next_trainings
from tacit_engine.sweeps.trials import Trial
from tacit_engine.words.advice.follow_ups import more_within, other_seeds
from tests.engine.words.advice.samples import SCORE, entrants, random_settings

SETTINGS = random_settings(40)
MODELS = entrants(SETTINGS, [-abs(np.log10(each["alpha"] / 0.1)) for each in SETTINGS])


def trained_by(config, models):
    earlier = [
        Trial(hyperparameters=m.hyperparameters, state="done", value=m.metrics["score"])
        for m in models
    ]
    return [each for training in next_trainings(config, [], 9, earlier) for each in training]


def test_more_trials_stay_in_the_brushes_and_go_where_the_models_did_well():
    brushes = {"window": Range(low=2.3, high=7.8), "architecture": ["cbow"]}
    config = more_within(MODELS, brushes, SCORE, 5).config
    informed = trained_by(config, MODELS)
    assert len(informed) == 5
    assert all(3 <= each.window <= 7 and each.architecture == "cbow" for each in informed)
    assert 0.06 < np.median([each.alpha for each in informed]) < 0.16

    blind = trained_by(config.model_copy(update={"informed": False}), MODELS)
    assert np.median([each.alpha for each in blind]) < 0.06


def test_a_brush_on_a_metric_narrows_the_other_hyperparameters():
    alpha = more_within(MODELS, {"score": Range(low=-0.2, high=0)}, SCORE, 5).config.space["alpha"]
    assert 0.063 < alpha.low < alpha.high < 0.159


def test_trained_settings_are_not_trained_again():
    models = entrants([{"window": n} for n in (1, 2, 5)], [1, 2, 3])
    config = more_within(models, {}, SCORE, 5).config
    assert (config.trials, sorted(h.window for h in trained_by(config, models))) == (2, [3, 4])


@pytest.mark.parametrize(
    ("brushes", "message"),
    [
        ({"window": Range(low=1, high=2)}, "has been trained"),
        ({"window": Range(low=2.2, high=2.8)}, "holds none"),
        ({"window": [2]}, "Nothing varies"),
        ({"window": [2, 99]}, "window cannot be 99"),
        ({"hs": Range(low=0, high=1)}, "not a number"),
    ],
)
def test_brushes_without_room_are_refused(brushes, message):
    with pytest.raises(InputError, match=message):
        more_within(entrants([{"window": 1}, {"window": 2}], [1, 2]), brushes, SCORE, 5)


def test_a_span_never_holds_a_model_that_would_learn_nothing():
    models = entrants([{"negative": 0, "hs": True}, {"negative": 5}], [1, 2])
    found = trained_by(more_within(models, {}, SCORE, 9).config, models)
    assert len(found) == 9


def test_repeats_take_unused_seeds():
    models = entrants([{"window": 2}, {"window": 2, "seed": 2}, {"seed": 1}], [0] * 3)
    found = trained_by(other_seeds(models[0], models, 3).config, models)
    assert [(each.window, each.seed) for each in found] == [(2, 1), (2, 3), (2, 4)]
