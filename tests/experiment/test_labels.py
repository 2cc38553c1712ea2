from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tacit
from tests.experiment.samples import QUICK, TRIPLES, exported, f_t, staged, state


def test_a_label_rescores_every_model_in_the_next_read(experiment, http, tmp_path):
    models = experiment.sweep({"min_count": [1, 5]}, fixed=QUICK)
    experiment.label("poor", synonyms=["dull", "rare"], antonyms=["great"])
    now = state(http, experiment)
    shared = [*TRIPLES, ("poor", "dull", "great")]
    expected = [f_t(exported(model, tmp_path), shared) for model in models]
    assert [m["metrics"]["triples"] for m in now["models"]] == pytest.approx(expected, abs=1e-5)
    assert [m["triples_known"] for m in now["models"]] == [4, 3]
    assert models[0].metrics.coverage == "3 of 4 scored"


def test_a_later_label_does_not_leak_into_a_retrofitted_model(corpus, http, tmp_path):
    (tmp_path / "lexicon.txt").write_text("big small\ngood fine\n")
    late, early = corpus.experiment(), corpus.experiment()
    triple = ("big", "small", "large")
    for each in (late, early):
        each.use_lexicon(tmp_path / "lexicon.txt")
    early.label(*triple)
    honest, refitted = (each.train(**QUICK, retro=0.5, threads=1) for each in (early, late))
    leaky = f_t(exported(refitted, tmp_path), [triple])
    assert leaky > honest.metrics["triples"] + 0.01

    late.label(*triple)
    (at_once,) = state(http, late)["models"]
    assert at_once["metrics"]["triples"] == pytest.approx(honest.metrics["triples"], abs=1e-5)
    assert refitted.metrics["score"] == pytest.approx(honest.metrics["score"], abs=1e-6)
    assert not state(http, late)["models"][0]["provisional"]
    assert refitted.neighbours("big").equals(honest.neighbours("big"))


def test_refits_catch_up_with_labels_that_change_under_them(experiment, corpus, tmp_path):
    other = corpus.experiment()
    *_, model = experiment.sweep({"retro": [0.1, 0.2, 0.3, 0.4, 0.5]}, fixed=QUICK)
    for each in (experiment, other):
        for anchor, synonym, antonym in TRIPLES:
            each.label(anchor, synonym, antonym)
        for word in range(1, 12):
            each.label("t0w0", synonyms=f"t1w{word}")
    expected = other.train(**QUICK, retro=0.5, threads=1)
    assert model.neighbours("t0w0").equals(expected.neighbours("t0w0"))


def test_retrofitting_does_not_leak_through_a_pretrained_model(experiment, tmp_path):
    plain, fitted = experiment.sweep({"retro": [0, 0.5]}, fixed=QUICK)
    frozen = experiment.train(**QUICK, pretrained=fitted, lockf=0)
    assert np.array_equal(exported(frozen, tmp_path).vectors, exported(plain, tmp_path).vectors)
    assert "before retrofitting" in frozen.remarks[0]


def test_choosing_no_lexicon_undoes_the_retrofitting(experiment, tmp_path):
    plain, fitted = experiment.sweep({"retro": [0, 0.5]}, fixed=QUICK)
    original = exported(plain, tmp_path).vectors
    assert not np.array_equal(exported(fitted, tmp_path).vectors, original)
    experiment.use_lexicon("none")
    assert np.array_equal(exported(fitted, tmp_path).vectors, original)


def test_labels_are_edited_and_survive_a_file(experiment, corpus, http, tmp_path):
    experiment.label("GOOD!", kinds={"=my kind": ["Great"]}, antonyms="fine")
    first = state(http, experiment)["labels"][0]
    route = f"/labels/{first['id']}"
    assert http.patch(route, json={"word": "bad", "version": 2}).status_code == 409
    http.patch(route, json={"held_out": True, "version": 2}).raise_for_status()
    experiment.unlabel("awful")
    assert experiment.labels().to_numpy().tolist() == [
        ["good", "fine", "antonym", True],
        ["good", "bad", "antonym", False],
        ["good", "great", "=my kind", False],
    ]
    experiment.export_labels(tmp_path / "labels.tsv")
    other = corpus.experiment()
    other.import_labels(tmp_path / "labels.tsv")
    assert other.labels().equals(experiment.labels())


def test_no_editor_overwrites_a_label_that_they_have_not_seen(lab, experiment, http):
    seen = state(http, experiment)["labels"][0]
    route, here = f"/labels/{seen['id']}", f"/experiments/{experiment.id}"
    edits = [{"kind": kind, "version": seen["version"]} for kind in "abcd"]
    with ThreadPoolExecutor() as editors:
        replies = list(editors.map(lambda edit: http.patch(route, json=edit), edits))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    [now] = (reply.json() for reply in replies if reply.is_success)

    pair = {"anchor": "good", "word": "fine", "kind": "antonym"}
    upload = staged(http, lab, "a.tsv", b"good\tgreat\tfine\n")
    for stale in (
        http.delete(route, params={"version": seen["version"]}),
        http.post(f"{here}/labels", json={"labels": [pair]}),
        http.post(f"{here}/labels", json={"labels": [pair | {"version": seen["version"]}]}),
        http.post(f"{here}/label-imports", json={"upload": upload}),
    ):
        assert stale.status_code == 409
        assert f"“{now['kind']}”" in stale.json()["detail"]
    assert state(http, experiment)["labels"][0] == now
    [label] = http.post(f"{here}/labels", json={"labels": [pair | {"version": 2}]}).json()
    assert label == now | {"kind": "antonym", "version": 3}
    assert http.post(f"{here}/labels", json={"labels": [pair]}).json() == [label]


def test_a_file_with_a_phrase_adds_nothing(experiment, tmp_path):
    (tmp_path / "t.tsv").write_text("big\tlarge\tsmall\nnew york\tcity\tvillage\n")
    with pytest.raises(tacit.TacitError, match="“new york” is read as 2 words"):
        experiment.import_labels(tmp_path / "t.tsv")
    assert len(experiment.labels()) == 2 * len(TRIPLES)


def test_a_word_set_measures_old_and_new_models(experiment, http, tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text("good\tfine\t9\ngood\tbad\t2\npoor\tdull\t8\nbig\tt0w1\t1\nbig\tawful\t3\n")
    old = experiment.train(**QUICK)
    experiment.add_word_set(path)
    for model in (old, experiment.train(**QUICK, window=2)):
        _, spearman, _ = exported(model, tmp_path).evaluate_word_pairs(path)
        assert model.metrics["pairs"] == pytest.approx(spearman.statistic)
    for name in ("pairs", "pairs_coverage", "score", "window"):
        with pytest.raises(tacit.TacitError, match="is in use"):
            experiment.add_word_set(path, name)
    http.delete(f"/word-sets/{state(http, experiment)['word_sets'][0]['id']}").raise_for_status()
    assert "pairs" not in old.metrics
