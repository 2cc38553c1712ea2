from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy.spatial import procrustes

import tacit
from tests.people import people_frame
from tests.users import add_user


def positions(view):
    found = view.frame()[["x", "y"]].to_numpy()
    assert np.isfinite(found).all()
    return found


def picture_of(lab, values):
    frame = pd.DataFrame(values).add_prefix("x")
    return lab.upload_table(frame).study(frame.columns).project()


def keep_the_lowest(study, rows):
    _, rest = study.split("meat", edges=[np.sort(people_frame().meat)[rows]])
    rest.delete()


@pytest.mark.parametrize("method", ["umap", "tsne", "pca"])
@pytest.mark.parametrize("rows", [1, 2, 3])
def test_a_tree_of_very_few_rows_has_a_picture(people_study, rows, method):
    keep_the_lowest(people_study, rows)
    people_study.classes[0].split("name")
    view = people_study.project(0.5, method=method)
    assert len(np.unique(positions(view), axis=0)) == len(view.embedding()) == rows
    assert not view.evidence.supported


def test_a_tree_of_no_rows_has_a_message(http, people_study):
    keep_the_lowest(people_study, 0)
    for _ in range(2):
        with pytest.raises(tacit.TacitError, match="leaves no rows"):
            people_study.project()
        assert http.get(f"/studies/{people_study.id}/pies").is_success
        for node in people_study.classes:
            node.delete()


def test_one_class_adds_no_knowledge(people_study):
    plain, raised = people_study.project(0), people_study.project(0.5)
    assert plain.notes == []
    assert "One class adds no knowledge" in raised.notes[0]
    assert raised.frame().equals(plain.frame())
    assert raised.evidence.supported is None


def test_a_class_of_one_row_has_a_place(people_study):
    lone, _ = people_study.split("meat", edges=[np.sort(people_frame().meat)[1]])
    assert (lone.n_rows, len(positions(people_study.project(1)))) == (1, 300)


def test_constant_empty_and_incomplete_features_are_embedded(lab):
    table = lab.upload_table(people_frame(50).assign(constant=1, empty=np.nan))
    view = table.study(["constant", "empty", "income", "town", "joined"]).project()
    assert np.isfinite(view.embedding()).all()
    assert view.notes == ["52 missing feature values filled in with the mean."]


def test_seven_distinct_rows_take_seven_places(lab):
    values = np.random.default_rng(0).random((7, 4))[np.arange(10_000) % 7]
    assert len(np.unique(positions(picture_of(lab, values)), axis=0)) == 7


def test_tight_distant_clusters_stay_apart(lab):
    rng = np.random.default_rng(0)
    values = np.repeat(rng.normal(0, 1000, (8, 5)), 40, axis=0) + rng.normal(0, 0.01, (320, 5))
    clusters = positions(picture_of(lab, values)).reshape(8, 40, 1, 2)
    nearest = np.linalg.norm(clusters - clusters.mean(axis=(1, 2)), axis=3).argmin(axis=2)
    assert (nearest == np.arange(8)[:, None]).all()


def test_an_offset_does_not_change_the_picture(lab):
    values = np.random.default_rng(0).integers(0, 1024, (200, 4)) / 1024
    near, far = (positions(picture_of(lab, values + offset)) for offset in (0, 1e7))
    assert procrustes(near, far)[2] < 1e-9


def test_sparse_features_are_explained(lab):
    rng = np.random.default_rng(0)
    values = rng.random((300, 100)) * (rng.random((300, 100)) < 0.05)
    factors = picture_of(lab, values).explain(values[:, 42] > 0).embedding_factors
    assert factors.factor[0] == "x42"
    assert np.isfinite(factors.shap).all()


@pytest.mark.parametrize(
    ("a", "b", "note"),
    [(range(100), range(50, 150), "Left out 50 rows"), ([5], None, "only 1 row")],
)
def test_odd_lassos_get_a_result_with_a_note(people_study, a, b, note):
    why = people_study.project().explain(a, b)
    assert note in why.notes[0]
    assert len(why.embedding_factors) == 3


@pytest.mark.parametrize(
    ("a", "b", "remedy"),
    [
        ([], None, "Lasso at least one point"),
        ([1], [], "compare A with the rest"),
        (range(300), None, "Select fewer"),
        ([1, 2], [2, 1, 1], "Change one"),
        ([300], None, "from 0 to 299"),
    ],
)
def test_impossible_lassos_say_what_to_change(people_study, a, b, remedy):
    with pytest.raises(tacit.TacitError, match=remedy):
        people_study.project().explain(a, b)


def test_two_users_project_at_once(lab, deployment):
    def project(rows):
        with tacit.connect(lab.url, token=add_user(deployment)) as own:
            return len(positions(own.upload_table(people_frame(rows)).study().project()))

    with ThreadPoolExecutor(2) as users:
        assert list(users.map(project, [400, 500])) == [400, 500]
