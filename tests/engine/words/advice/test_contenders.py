import numpy as np
import pytest
from scipy import stats

from tacit_engine.words.advice.contenders import contest
from tests.engine.words.advice.samples import SCORE, SECONDS, entrants, random_settings


def contest_of(outcomes, settings=None):
    models = entrants(settings or random_settings(len(outcomes)), outcomes.mean(axis=1))
    return contest(models, SCORE, [outcomes])


def tied(found):
    return {each.id for each in found.models if each.tied}


def test_pairing_finds_a_winner_whose_interval_overlaps_the_others():
    random = np.random.default_rng(0)
    outcomes = random.normal(size=100) + random.normal(0, 0.05, (30, 100))
    outcomes[7] += 0.06
    found = contest_of(outcomes)
    assert (found.clear, tied(found)) == (True, {"m7"})
    assert found.models[0].low < found.models[-1].value

    outcomes[3] += 0.06
    found = contest_of(outcomes)
    assert (found.clear, tied(found)) == (False, {"m3", "m7"})


def test_two_models_get_the_paired_t_test_and_one_the_t_interval():
    outcomes = np.random.default_rng(0).normal(size=(2, 15))
    low, high = stats.ttest_rel(*outcomes).confidence_interval()
    assert contest_of(outcomes).models[1].margin == pytest.approx((high - low) / 2, rel=0.05)
    (alone,) = contest_of(outcomes[:1]).models
    low, high = stats.ttest_1samp(outcomes[0], 0).confidence_interval()
    assert (alone.low, alone.high) == pytest.approx((low, high), abs=0.03)


@pytest.mark.parametrize("units", [4, 40])
def test_the_luckiest_of_many_equal_models_is_no_winner_and_its_interval_holds(units):
    random, settings = np.random.default_rng(0), random_settings(50)
    runs = [contest_of(random.normal(size=(50, units)), settings) for _ in range(60)]
    assert not any(run.clear for run in runs)
    assert np.mean([each.tied for run in runs for each in run.models]) > 0.95
    assert np.mean([run.models[0].low < 0 for run in runs]) >= 0.9


def test_repeats_expose_a_lucky_seed():
    random = np.random.default_rng(0)
    luck = np.array([0.1, 0, -0.08, 0.02, -0.06, -0.03])
    outcomes = luck[:, None] + random.normal(size=50) + random.normal(0, 0.01, (6, 50))
    settings = [{"window": 2}, {"window": 3}, *({"window": 2, "seed": n} for n in range(1, 5))]
    assert tied(contest_of(outcomes[:2], settings[:2])) == {"m0"}

    found = contest_of(outcomes, settings)
    assert (found.clear, found.models[0].id, found.models[1].seeds) == (False, "m1", 5)
    assert found.seed_spread == pytest.approx(np.delete(luck, 1).std(ddof=1), abs=0.003)


def test_a_copy_is_no_repeat():
    outcomes = np.random.default_rng(0).normal(size=(2, 50))[[0, 0, 1]]
    assert contest_of(outcomes, [{}, {}, {"window": 2}]).seed_spread is None


def test_one_anchor_separates_nothing():
    found = contest_of(np.array([[0.9], [0.1]]))
    assert (tied(found), found.models[0].low) == ({"m0", "m1"}, None)


def test_a_cost_without_items_is_judged_by_its_repeats_alone():
    settings = [{"window": window, "seed": seed} for window in (9, 2) for seed in range(3)]
    models = entrants(settings, [0] * 6, seconds=[9, 9.1, 8.9, 2.1, 2, 1.9])
    assert tied(contest(models, SECONDS, [])) == {"m3", "m4", "m5"}
    assert tied(contest(models[2:4], SECONDS, [])) == {"m2", "m3"}
