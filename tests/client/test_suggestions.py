import numpy as np
import pandas as pd
import pytest

import tacit
from tests.people import RICH, people_frame


def test_from_a_suggested_split_to_a_drawn_class(people_study):
    suggested = people_study.suggest_splits()
    assert list(suggested)[:3] == ["attribute", "edges", "score"]
    assert (list(suggested.attribute), list(suggested.edges)) == (["income"], [[RICH]])
    low, high = people_study.apply(suggested.iloc[0])
    assert low.suggest_splits(["kids", "town", "joined", "name"]).empty

    view = people_study.project(clr=0.3)
    clusters = view.clusters()
    assert set(clusters.frame.who) == {low.name, high.name}
    assert clusters.frame.supported.all()
    assert clusters.members.index.equals(view.frame().index)
    assert view.explain(clusters.rows(0)).confounds.empty

    trust = view.trust()
    assert trust.kept.mean() > 5 * trust.chance
    label = view.frame().label
    assert label[trust.neighbours(1)].tolist() == [label[1]] * 15
    with pytest.raises(tacit.TacitError, match="not in this picture"):
        trust.neighbours(0)

    left = view.frame().x < view.frame().x.quantile(0.2)
    drawn = people_study.draw_class(left, "Left")
    assert (drawn.name, drawn.n_rows) == ("Left", left.sum())
    redrawn = people_study.project(clr=0.3)
    assert (redrawn.frame().label == "Left").equals(left)
    assert redrawn.evidence.supported is None
    assert redrawn.explain(left).classification_factors.factor.str.contains("lasso").sum() == 0


def test_categories_and_dates_are_applied_as_they_were_suggested(lab):
    people = people_frame(4000)
    rich = people.wine > 140
    people["town"] = np.where(rich, "Graz", people.town.where(people.town != "Graz", "Bonn"))
    people["joined"] = pd.to_datetime(np.where(rich, "2021-03-01", "2019-03-01"))
    # A sample may miss these years, which must not shift the others' bars.
    people.loc[:9, "joined"] = pd.date_range("2000", periods=10, freq="YS")
    study = lab.upload_table(people).study(["wine", "visits"], ["town", "joined"])
    suggested = study.suggest_splits()
    assert (set(suggested.attribute), list(suggested.edges)) == ({"town", "joined"}, [None, None])
    for _, suggestion in suggested.iterrows():
        classes = study.apply(suggestion)
        assert [each.name for each in classes] == suggestion.conditions
        assert min(abs(each.n_rows - rich.sum()) for each in classes) <= 10


def test_counterexamples_are_indexed_by_row(lab, http):
    people = people_frame()
    row = people.wine.where(people.income.notna()).idxmax()
    people.loc[row, "income"] = 20_000
    study = lab.upload_table(people).study(["wine", "meat", "visits"], ["income"])
    assert study.counterexamples().empty
    low, high = study.split("income", edges=[RICH])
    found = study.counterexamples()
    assert (found.index[0], found.label[row], found.fits[row]) == (row, low.name, high.name)
    assert found.reasons[row].startswith("wine = ")

    # A view keeps its tree, whatever becomes of the study's.
    view = study.project(method="pca")
    study.split("income", edges=[1])
    job = http.post(f"/views/{view.id}/counterexamples", json={"limit": 1}).json()
    listed = http.get(f"/jobs/{job['id']}", params={"wait": 60}).json()["result"]["rows"]
    assert [each["row"] for each in listed] == [row]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("nodes/7/suggestions", {}, "no class 7"),
        ("nodes/0/suggestions", {"attributes": ["no\0where"]}, "no column"),
        ("counterexamples", {"limit": 10**30}, "limit"),
        ("lassos", {"version": 1, "rows": [10**30]}, "no row"),
        ("lassos", {"version": 1, "rows": {"bits": "A" * 399 + "C"}}, "no row 2398."),
        ("lassos", {"version": 1, "rows": {"bits": "AA=="}}, "at least one"),
        ("lassos", {"version": 1, "rows": []}, "at least one"),
    ],
)
def test_bad_questions_name_their_fault(http, people_study, path, body, cause):
    response = http.post(f"/studies/{people_study.id}/{path}", json=body)
    assert (response.status_code, cause in response.text) == (422, True)


@pytest.mark.parametrize("bits", ["é", "A", "/" * 400])
def test_a_tree_with_a_broken_lasso_is_refused(http, people_study, bits):
    bins = {"kind": "lassos", "table_rows": 300, "lassos": [{"bits": bits}]}
    tree = {"split": {"attribute": "lasso", "bins": bins, "children": [{"id": 1, "bars": [1]}]}}
    edit = {"version": 1, "tree": tree}
    assert http.patch(f"/studies/{people_study.id}", json=edit).status_code == 422


def test_income_comes_first_and_explains_part_of_what_children_seem_to(lab, data):
    table = lab.upload_table(data / "tables/marketing_campaign.csv")
    study = table.study([name for name in table.columns if name.startswith(("Mnt", "Num"))])
    suggested = study.suggest_splits()
    assert suggested.attribute[0] == "Income"
    assert suggested.score.is_monotonic_decreasing

    _, high = study.split("Income", edges=[51_000])
    without, with_kids = high.split("Kidhome", edges=[1])
    view = study.project(clr=0.3)
    label = view.frame().label
    confounds = view.explain(label == with_kids.name, label == without.name).confounds
    assert np.sign(confounds.set_index("attribute").effect["Income"]) == -1
