import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import silhouette_score

import tacit
from tests.people import RICH, people_frame

PEOPLE = people_frame()


def test_from_a_table_to_an_explained_pattern(people_table):
    assert people_table.n_rows == 300
    assert list(people_table.columns.values())[:5] == [
        "text",
        "number",
        "number",
        "category",
        "date",
    ]
    study = people_table.study(features=["wine", "meat", "visits"], attributes=["income", "kids"])
    low, high = study.split("income", edges=[RICH])
    assert (high.n_rows, study.root.left_out) == ((PEOPLE.income >= RICH).sum(), 12)
    assert sum(node.n_rows for node in low.split("kids", groups=2)) == low.n_rows

    view = study.project(clr=0.3, seed=0)
    frame, embedding = view.frame(), view.embedding()
    assert list(frame) == ["label", "x", "y"]
    assert list(frame.index) == list(PEOPLE.dropna().index)
    assert frame.label.value_counts().to_dict() == {c.name: c.n_rows for c in study.classes}
    assert (embedding.dtype, len(embedding)) == (np.float32, 288)
    plain = study.project().embedding()
    assert silhouette_score(embedding, frame.label) > silhouette_score(plain, frame.label)

    # Purchases were drawn from the income, and the kids at random.
    assert {s.node: s.supported for s in view.evidence.splits} == {0: True, low.id: False}
    assert view.evidence.score > view.evidence.chance
    assert view.evidence.supported is False

    why = view.explain(frame.index[frame.label == high.name])
    assert list(why.embedding_factors)[:4] == ["factor", "shap", "direction", "effect"]
    factors = why.embedding_factors.set_index("factor")
    assert (factors.index[0], *factors.direction[["wine", "visits"]]) == ("wine", 1, -1)
    assert "50k" in why.classification_factors.factor[0]


def test_richer_customers_buy_more_wine_and_visit_the_site_less(lab, data):
    table = lab.upload_table(data / "tables/marketing_campaign.csv")
    purchases = [name for name in table.columns if name.startswith(("Mnt", "Num"))]
    study = table.study([name for name in purchases if name != "NumCatalogPurchases"], ["Kidhome"])
    low, high = study.split("Income", edges=[table.frame().Income.median()])
    view = study.project(clr=0.3)
    label = view.frame().label
    top = view.explain(label == high.name, label == low.name).embedding_factors[:3]
    assert {("MntWines", 1), ("NumWebVisitsMonth", -1)} <= {
        *zip(top.factor, top.direction, strict=True)
    }
    assert (len(study.features), len(label), view.evidence.supported) == (10, 2216, True)


def test_splits_by_category_missing_value_and_date(people_study):
    assert [c.name for c in people_study.split("kids")] == ["kids = 0", "kids = 1", "kids = 2"]
    *_, missing = people_study.split("income", edges=np.array([RICH]), missing="class")
    assert (missing.name, missing.n_rows) == ("income missing", 12)
    months = people_study.split("joined", bins="month")
    assert [c.n_rows for c in months] == PEOPLE.groupby(PEOPLE.joined.dt.month).size().tolist()


def test_a_deleted_class_is_not_mistaken_for_a_later_one(people_study):
    low, high = people_study.split("income", edges=[RICH])
    high.delete()
    low.split("kids")
    with pytest.raises(tacit.TacitError, match="no longer in the tree"):
        high.delete()
    assert len(people_study.classes) == 3
    low.merge()
    assert [node.name for node in people_study.classes] == ["income < 50k"]


def test_an_edit_on_an_old_copy_is_refused_until_it_is_refreshed(lab, people_study):
    lab.study(people_study.id).split("town")
    with pytest.raises(tacit.TacitError, match="Someone else changed"):
        people_study.split("kids")
    people_study.refresh()
    assert people_study.classes[0].split("kids")[0].name == "town = Bonn, kids = 0"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda study: study.split("Income"), "no column named “Income”. Did you mean “income”"),
        (lambda study: study.apply(pd.DataFrame({"cut": [{}]})), "Apply one suggestion"),
        (lambda study: study.split("town", edges=[1]), "number column"),
        (lambda study: study.split("income", edges=[np.nan]), "edges"),
        (lambda study: study.split("income", groups=0), "groups"),
        (lambda study: study.project(clr=30), "clr"),
        (lambda study: study.root.delete(), "cannot be deleted"),
    ],
)
def test_bad_calls_name_their_cause(people_study, call, cause):
    with pytest.raises(tacit.TacitError, match=cause):
        call(people_study)


def test_a_view_keeps_the_study_as_it_was(people_study):
    people_study.split("town")
    view = people_study.project(0.5, method="pca")
    people_study.delete()
    assert view.frame().label.nunique() == 3
    assert view.evidence.splits[0].attribute == "town"


def test_rows_are_named_by_positions_or_by_any_mask(people_study):
    people_study.split("income", edges=[RICH])
    view = people_study.project()
    chosen = PEOPLE.income > 70_000
    rows, shown = chosen.index[chosen], view.frame().index
    expected = view.explain(rows).embedding_factors
    for group in (
        set(rows),
        iter(rows),
        chosen,
        chosen.to_numpy(),
        chosen[shown].sort_values(),
        chosen[shown].tolist(),
        chosen.set_axis(PEOPLE.name),
        chosen.set_axis(PEOPLE.index + 1),
    ):
        assert view.explain(group).embedding_factors.equals(expected)
    for group in (chosen.tolist() * 2, [0.5], 3, [[1]]):
        with pytest.raises(tacit.TacitError, match="mask"):
            view.explain(group)


def test_an_export_holds_the_view_and_no_formula(lab, tmp_path):
    study = lab.upload_table(people_frame(20).assign(**{"=note": "=1+1"})).study(["wine", "meat"])
    study.root.rename("@all")
    view = study.project()
    view.export(tmp_path / "out.csv", [7, 3], embedding=True)
    written = pd.read_csv(tmp_path / "out.csv", index_col="row")
    assert written[["label", "'=note"]].to_numpy().tolist() == [["'@all", "'=1+1"]] * 2
    assert written.name.tolist() == ["person 3", "person 7"]
    np.testing.assert_allclose(written[["x", "y"]], view.frame().loc[[3, 7], ["x", "y"]], 1e-6)
    vectors = written.filter(like="embedding_")
    np.testing.assert_allclose(vectors, view.embedding()[[3, 7]], atol=1e-5)
