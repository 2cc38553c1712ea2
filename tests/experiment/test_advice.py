import numpy as np
import pandas as pd
import pytest

from tacit import TacitError
from tests.engine.words.advice.samples import TOPICS, meanings, trained
from tests.engine.words.scoring.samples import in_gensim
from tests.experiment.samples import QUICK, TONES, client, exported
from tests.users import add_user


@pytest.fixture(scope="module")
def swept(corpus):
    """Two numbers cannot hold eleven topics and a tone, so size matters and little else does."""
    experiment = corpus.experiment()
    for anchor, synonym, antonym in zip(TONES["pos"], TONES["pos"][1:], TONES["neg"], strict=False):
        experiment.label(anchor, synonym, antonym)
    fixed = {name: value for name, value in QUICK.items() if name != "size"}
    experiment.sweep({"size": [4, 24], "window": [4, 5], "seed": [0, 1]}, fixed=fixed)
    yield experiment
    experiment.delete()


@pytest.fixture(scope="module")
def imported(corpus, tmp_path_factory):
    """In the second model w130 has changed topic, and w20 has drawn near to w1120."""
    changed = meanings()
    changed[130] = changed[130 + TOPICS // 2] + 0.3 * meanings(1)[130]
    changed[1120] = 0.9 * changed[20] + 0.1 * changed[1120]
    experiment, path = corpus.experiment(), tmp_path_factory.mktemp("vectors") / "vectors.bin"
    for seed, matrix in enumerate([meanings(), changed]):
        in_gensim(trained(matrix, seed)).save_word2vec_format(path, binary=True)
        experiment.add_model(path)
    yield experiment
    experiment.delete()


def test_a_word_that_changed_topic_is_shown_with_both_lists(imported):
    first, second = imported.models()
    found = first.differences(second)
    assert list(found.index) == ["w130"]
    assert found["first"]["w130"] == list(first.neighbours("w130", 10).word)
    assert found["second"]["w130"] == list(second.neighbours("w130", 10).word)
    assert first.differences(first).empty


def test_a_disputed_pair_is_proposed_until_it_is_skipped_or_held_out(imported):
    def proposed(**options):
        pairs = imported.suggest_pairs(200, **options)
        return [set(pair) for pair in zip(pairs.anchor, pairs.word, strict=True)]

    assert {"w20", "w1120"} in proposed()
    assert {"w20", "w1120"} not in proposed(skipped=[("w1120", "w20")])
    imported.label("w20", "w1120", held_out=True)
    assert all(pair.isdisjoint({"w20", "w1120"}) for pair in proposed())


def test_seeds_alone_raise_no_question(swept):
    leaders = swept.frame().loc[swept.suggest_pairs().attrs["leaders"]]
    assert len(leaders) == len(leaders.groupby(["size", "window"])) == 4


def test_size_matters_and_the_small_models_are_out_of_contention(swept):
    assert dict(swept.importance().verdict) == {"size": "matters", "window": "no evidence"}
    frame, curves = swept.frame(), swept.effects().set_index(["name", "value"])
    assert list(curves["mean"]["size"]) == pytest.approx(list(frame.groupby("size").score.mean()))

    for metric in ("score", "triples", "accuracy"):
        found = swept.contenders(metric).join(frame[["size", metric]])
        assert found.value.equals(found[metric])
        assert ((found.low < found.value) & (found.value < found.high)).all()
    found = swept.contenders().join(frame["size"])
    assert found.tied.equals(found["size"] == 24)

    front = swept.pareto_front()
    assert (front.index[0], front.index[-1]) == (frame.score.idxmax(), frame.train_seconds.idxmin())


def test_more_trials_and_repeats_are_ordinary_sweeps(experiment):
    first, *_ = experiment.sweep({"window": [2, 3, 5]}, fixed=QUICK)
    (more,) = experiment.train_more(window={"low": 1.5, "high": 5.2})
    assert more.hyperparameters == first.hyperparameters | {"window": 4}
    (again,) = experiment.repeat(first, 1)
    assert again.hyperparameters == first.hyperparameters | {"seed": 1}
    assert [sweep.name for sweep in experiment.sweeps()[1:]] == ["1 more", "Seeds of Model 1"]
    assert experiment.contenders().seeds[first.id] == 2


def test_a_model_is_a_study_whose_vectors_support_a_true_lexicon_and_not_a_coin(
    lab, swept, tmp_path
):
    model = swept.models()[-1]
    words = [f"t{topic}w{word}" for topic in range(11) for word in range(12)]
    coins = np.random.default_rng(0).choice(["heads", "tails"], len(words))
    lexicon = pd.DataFrame(
        {"term": words, "topic": [w.split("w")[0] for w in words], "coin": coins}
    )
    study = model.study(words=3, lexicon=lexicon, name="Topics")
    assert {"frequency", "label", "topic", "coin"} <= set(study.attributes)

    rows = next(table for table in lab.tables() if table.name == "Topics").frame()
    assert set(words) < set(rows.word)
    assert np.array_equal(rows[study.features].astype("f4"), exported(model, tmp_path)[rows.word])
    for attribute, supported in [("topic", True), ("coin", False)]:
        study.split(attribute)
        assert study.project(clr=0.3, method="pca").evidence.supported == supported


def test_a_viewer_may_ask_but_not_make_a_table(lab, deployment, swept):
    model = swept.models()[0]
    with client(lab, add_user(deployment, lab.project_id, "viewer")) as viewer:
        for question in ("pair-proposals", "importance", "front", "sweep-proposals"):
            assert viewer.post(f"/experiments/{swept.id}/{question}", json={}).status_code == 200
        assert viewer.post(f"/models/{model.id}/tables", json={}).status_code == 403


def test_an_experiment_without_models_has_empty_answers(experiment):
    for ask in ("suggest_pairs", "importance", "effects", "pareto_front", "contenders"):
        assert getattr(experiment, ask)().empty


def test_questions_that_cannot_be_answered_say_why(swept, imported):
    for ask, message in [
        (lambda: swept.contenders("scores"), "There is no metric “scores”"),
        (lambda: swept.train_more(windows=[1, 2]), "Did you mean “window”"),
        (lambda: swept.train_more(window=[1, 10**30]), "window cannot be"),
        (lambda: imported.repeat(imported.models()[0]), "imported model cannot be trained"),
    ]:
        with pytest.raises(TacitError, match=message):
            ask()
