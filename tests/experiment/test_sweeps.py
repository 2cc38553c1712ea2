import json

import pytest
from typer.testing import CliRunner

import tacit
from tacit.cli import app
from tests.experiment.samples import ENDLESS, QUICK, at_rest, state
from tests.processes import eventually

SEEDS = {"seed": list(range(40))}


def seeds_of(models):
    return sorted(model.hyperparameters["seed"] for model in models)


def test_a_grid_runs_each_point_once_and_retro_variants_share_a_training(experiment, http):
    space = {"window": [2, 3, 4], "retro": [0, 0.5]}
    estimate = experiment.estimate(space, fixed=QUICK)
    models = experiment.sweep(space, fixed=QUICK)
    frame = experiment.frame()
    points = sorted(zip(frame.window, frame.retro, strict=True))
    assert points == [(window, retro) for window in (2, 3, 4) for retro in (0, 0.5)]
    trainings = {model["job_id"] for model in state(http, experiment)["models"]}
    assert (estimate["trials"], estimate["trainings"]) == (len(models), len(trainings)) == (6, 3)
    assert estimate["bytes"] == 6 * models[0].n_words * QUICK["size"] * 4


def test_a_diverged_trial_does_not_stop_a_sweep(experiment):
    fixed = {"size": 16, "epochs": 8, "sample": 0}
    models = experiment.sweep({"alpha": [0.05, 5], "window": [4, 5]}, fixed=fixed)
    assert [model.health for model in models] == ["ok", "ok", "diverged", "diverged"]
    assert "Lower alpha" in models[-1].remarks[0]


def test_failed_trials_do_not_stop_a_sweep(experiment, http):
    pretrained = experiment.train(**QUICK)
    sweep = experiment.sweep(SEEDS, fixed=QUICK, pretrained=pretrained, wait=False)
    pretrained.delete()
    (done,) = (now := at_rest(http, experiment))["sweeps"]
    assert (sweep.state, done["failed"] + done["succeeded"]) == ("finished", 40)
    assert "has been deleted" in now["models"][-1]["error"]["detail"]


def test_a_bayesian_sweep_runs_its_trials_without_repeats(experiment):
    experiment.sweep({"window": {"low": 1, "high": 20}}, strategy="bayes", trials=10, fixed=QUICK)
    assert experiment.frame().window.nunique() == len(experiment.models()) == 10


def test_a_multiscale_sweep_refines_around_the_lowest_cost(experiment):
    fixed = {"size": 16, "sample": 0, "alpha": 0.05}
    config = {"strategy": "multiscale", "rounds": 2, "objective": "train_seconds", "fixed": fixed}
    experiment.sweep({"epochs": [8, 40, 200]}, **config)
    frame = experiment.frame()
    cheapest = frame[:3].query("health == 'ok'").sort_values("train_seconds").epochs.iloc[0]
    assert set(frame.epochs[3:]) == {8: {24}, 40: {24, 120}, 200: {120}}[cheapest]


def test_a_paused_sweep_rests_and_resumes_without_retraining_a_deleted_model(experiment, http):
    sweep = experiment.sweep(SEEDS, fixed=QUICK, wait=False)
    (first, *_) = eventually(sweep.models)
    sweep.pause()
    assert len(sweep.wait()) == len(at_rest(http, experiment)["models"]) < 40
    assert sweep.state == "paused"
    first.delete()
    sweep.resume()
    assert seeds_of([first, *sweep.wait()]) == SEEDS["seed"]


def test_other_work_passes_a_sweep_which_can_be_cancelled(lab, experiment, http, reviews_file):
    sweep = experiment.sweep(SEEDS, fixed=ENDLESS, wait=False)
    eventually(lambda: any(m["state"] == "running" for m in state(http, experiment)["models"]))
    assert lab.upload_corpus(reviews_file).n_documents == 1000
    single = experiment.train(**QUICK)

    skipped, *_ = begun = state(http, experiment)["models"]
    http.post(f"/models/{skipped['id']}/cancel").raise_for_status()
    eventually(lambda: len(state(http, experiment)["models"]) == len(begun) + 1)
    sweep.cancel()
    models = at_rest(http, experiment)["models"]
    assert {model["state"] for model in models if model["id"] != single.id} == {"cancelled"}
    with pytest.raises(tacit.TacitError, match="was cancelled"):
        sweep.resume()


def test_a_shared_training_goes_on_until_its_last_variant_is_cancelled(experiment, http):
    def cancel(model):
        http.post(f"/models/{model['id']}/cancel").raise_for_status()
        return http.get(f"/jobs/{model['job_id']}").json()["state"]

    sweep = experiment.sweep({"retro": [0, 0.5]}, fixed=ENDLESS, wait=False)
    first, second = eventually(lambda: state(http, experiment)["models"])
    assert cancel(first) in ("queued", "running")
    assert cancel(second) == "cancelled"
    assert (sweep.wait(), sweep.state) == ([], "finished")


@pytest.mark.parametrize(
    ("space", "config", "message"),
    [
        ({"negative": [0, 5]}, {}, "^negative=0 with hs off"),
        ({"lockf": [0, 1]}, {}, "without a pretrained model"),
        ({"min_count": [1, 10**6]}, {}, "highest count"),
        ({"window": [2]}, {"objective": "f1"}, "no metric “f1”"),
        ({"window": [2]}, {"trails": 3}, "trails"),
    ],
)
def test_a_sweep_that_cannot_run_is_refused(experiment, space, config, message):
    with pytest.raises(tacit.TacitError, match=message):
        experiment.sweep(space, **config)
    assert experiment.sweeps() == []


def test_the_command_runs_a_file_on_a_corpus_or_in_the_experiment_it_names(
    lab, tmp_path, reviews_file, monkeypatch
):
    monkeypatch.setenv("TACIT_TOKEN", lab.token)

    def run(config, *options):
        (tmp_path / "sweep.json").write_text(json.dumps(config))
        arguments = ["sweep", tmp_path / "sweep.json", "--json", "--url", lab.url, *options]
        return CliRunner().invoke(app, list(map(str, arguments)))

    (triples := tmp_path / "triples.tsv").write_text("good\tfine\tbad\n")
    config = {"space": {"window": [2, 5]}, "fixed": QUICK}
    assert run(config).exit_code == 2
    assert "lacks a space" in str(run([config]).exception)

    rows = json.loads(run(config, "--corpus", reviews_file, "--triples", triples).stdout)
    experiment = lab.experiments()[0]
    assert [row["window"] for row in rows] == [2, 5]
    assert [row["triples"] for row in rows] == pytest.approx(list(experiment.frame().triples))
    again = json.loads(run(experiment.sweeps()[0].config).stdout)
    assert [row["name"] for row in again] == ["Model 3", "Model 4"]
