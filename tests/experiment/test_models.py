import numpy as np
import pytest
from gensim.models import KeyedVectors

import tacit
from tests.experiment.samples import (
    ENDLESS,
    QUICK,
    TRIPLES,
    at_rest,
    exported,
    f_a,
    f_t,
    reviews,
    state,
    validation_split,
)
from tests.processes import eventually


@pytest.mark.parametrize("retro", [0, 0.5])
def test_neighbours_and_metrics_equal_gensim_and_scikit_learn(experiment, tmp_path, retro):
    experiment.label("great", "superb", "dull", held_out=True)
    model = experiment.train(**QUICK, retro=retro, threads=1)
    vectors, frame = exported(model, tmp_path), reviews()

    words, cosines = zip(*vectors.most_similar(["good", "poor"], ["bad"], topn=15), strict=True)
    found = model.neighbours("good -bad poor", k=15)
    assert tuple(found.word) == words
    assert found.similarity.to_numpy() == pytest.approx(cosines, abs=1e-5)

    metrics = model.metrics
    assert metrics["triples"] == pytest.approx(f_t(vectors, TRIPLES), abs=1e-5)
    assert metrics["accuracy"] == pytest.approx(f_a(vectors, *validation_split(frame)), abs=0.007)
    assert metrics["score"] == pytest.approx((metrics["triples"] + metrics["accuracy"]) / 2)

    final = model.final_evaluation()
    train, test = (frame[frame.split == name] for name in ("train", "test"))
    assert final.keys() == metrics.keys()
    assert final["triples"] == pytest.approx(f_t(vectors, [("great", "superb", "dull")]), abs=1e-5)
    assert final["accuracy"] == pytest.approx(f_a(vectors, train, test), abs=0.005)


def test_the_same_seed_gives_the_same_vectors_alone_or_in_a_sweep(experiment, tmp_path):
    alone = experiment.train(**QUICK, seed=1, threads=1)
    same, other = experiment.sweep({"seed": [1, 2]}, fixed=QUICK)
    first, second, third = (exported(model, tmp_path).vectors for model in (alone, same, other))
    assert np.array_equal(first, second)
    assert not np.array_equal(first, third)
    assert alone.repeatable
    assert same.repeatable


def test_a_running_training_reports_and_can_be_cancelled(experiment, http):
    job = experiment.train(**ENDLESS, wait=False)
    status = eventually(lambda: state(http, experiment)["models"][0]["progress"]["training"])
    assert min(status["words_per_second"], status["loss"], status["seconds_left"]) > 0
    job.cancel()
    (model,) = at_rest(http, experiment)["models"]
    assert (model["state"], model["metrics"]) == ("cancelled", {})
    assert http.get(f"/models/{model['id']}/neighbours?query=good").status_code == 409


def test_frozen_pretrained_words_are_unchanged_and_variations_inherit(experiment, corpus, tmp_path):
    first = experiment.train(**QUICK)
    assert "lockf" not in first.hyperparameters
    elsewhere = corpus.experiment()
    frozen = elsewhere.train(**QUICK, pretrained=first, lockf=0, min_count=1)
    varied = elsewhere.train(variation_of=frozen, window=2)
    assert varied.hyperparameters == frozen.hyperparameters | {"window": 2}
    before, after = exported(first, tmp_path), exported(varied, tmp_path)
    assert np.array_equal(before.vectors, after[before.index_to_key])
    assert "rare" in after
    with pytest.raises(tacit.TacitError, match="pretrained model has size 16"):
        elsewhere.train(pretrained=first, size=8)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"min_count": 10**6}, "highest count in this corpus"),
        ({"negative": 0}, "would learn nothing"),
        ({"widow": 3}, "Did you mean “window”"),
        ({"size": 1}, "size cannot be 1"),
    ],
)
def test_an_impossible_training_is_refused_at_once(experiment, http, settings, message):
    with pytest.raises(tacit.TacitError, match=message):
        experiment.train(**settings)
    assert state(http, experiment)["models"] == []


def test_every_export_imports_again_with_the_same_scores(experiment, tmp_path):
    model = experiment.train(**QUICK)
    expected = {name: model.metrics[name] for name in ("score", "triples", "accuracy")}
    for name in ("v.bin", "v.txt", "v.glove.txt", "v.zip"):
        model.export(tmp_path / name)
        imported = experiment.add_model(tmp_path / name)
        assert imported.metrics == pytest.approx(expected)
        assert (imported.name, imported.hyperparameters) == (name, {"size": 16})
    glove = KeyedVectors.load_word2vec_format(tmp_path / "v.glove.txt", no_header=True)
    assert np.array_equal(glove.vectors, exported(model, tmp_path).vectors)
    assert experiment.frame().window.isna().tolist() == [False, True, True, True, True]


def test_the_projectors_two_files_make_one_model(experiment, tmp_path):
    (tmp_path / "words.tsv").write_text("Good\nfine\nbad\n")
    (tmp_path / "vectors.tsv").write_text("1\t0\n3\t4\n-1\t0\n")
    model = experiment.add_model([tmp_path / "words.tsv", tmp_path / "vectors.tsv"], "tiny")
    assert model.metrics["triples"] == pytest.approx(0.6 + 1)
    assert model.metrics.coverage == "1 of 2 scored"


def test_a_pickle_is_refused_and_leaves_no_model(experiment, http, tmp_path):
    KeyedVectors(2).save(str(tmp_path / "vectors.kv"))
    with pytest.raises(tacit.TacitError, match="pickle"):
        experiment.add_model(tmp_path / "vectors.kv")
    assert state(http, experiment)["models"] == []


def test_a_model_is_annotated_and_deleted(experiment, http):
    model = experiment.train(**QUICK)
    edit = {"name": "<b>best</b>", "notes": "two\nlines", "starred": True, "hidden": True}
    http.patch(f"/models/{model.id}", json=edit).raise_for_status()
    assert edit.items() <= state(http, experiment)["models"][0].items()
    model.delete()
    assert experiment.models() == []
    assert http.get(f"/models/{model.id}").status_code == 404


def test_a_cancelled_training_is_retried_once(lab, http, deployment, experiment):
    with deployment.paused():
        body = {"hyperparameters": QUICK}
        model = http.post(f"/experiments/{experiment.id}/models", json=body).json()
        http.post(f"/jobs/{model['job_id']}/cancel").raise_for_status()
    assert at_rest(http, experiment)["models"][0]["state"] == "cancelled"
    [shown] = http.get(f"/projects/{lab.project_id}/jobs?limit=1").json()
    assert (shown["models"], shown["may_retry"]) == (["Model 1"], True)
    retries = [http.post(f"/jobs/{shown['id']}/retry").status_code for _ in range(2)]
    assert retries == [202, 409]
    assert [each["state"] for each in at_rest(http, experiment)["models"]] == ["succeeded"]
