import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.metrics import silhouette_score

import tacit
from tests.engine.tables.files import workbook
from tests.people import RICH, people_frame

DAYS = list(pd.to_datetime(["2020-01-01", "2020-02-01"]))
# name: (what is uploaded, its type, what comes back)
COLUMNS = {
    "int8": (np.array([1, -2], np.int8), "number", [1, -2]),
    "uint64": (np.array([1, 2], np.uint64), "number", [1, 2]),
    "float16": (np.array([0.5, 2], np.float16), "number", [0.5, 2]),
    "float32": (np.array([0.5, np.inf], np.float32), "number", [0.5, None]),
    "Int64": (pd.array([1, None], "Int64"), "number", [1, None]),
    "arrow": (pd.array([1.5, None], "double[pyarrow]"), "number", [1.5, None]),
    "sparse": (pd.arrays.SparseArray([0.0, 3.0], fill_value=0), "number", [0, 3]),
    "decimal": ([Decimal("1.10"), None], "number", [1.1, None]),
    "objects": (np.array([1, 2.5], object), "number", [1, 2.5]),
    "duration": (pd.to_timedelta([1, 2], "min"), "number", [60, 120]),
    "nothing": ([None, None], "number", [None, None]),
    "bool": ([True, False], "category", ["true", "false"]),
    "boolean": (pd.array([True, None], "boolean"), "category", ["true", None]),
    "str": (["NA", "007"], "category", ["NA", "007"]),
    "mixed": ([1, "a"], "category", ["1", "a"]),
    "huge": ([2**70, 1], "category", [str(2**70), "1"]),
    "categorical": (pd.Categorical(["b", None], ["a", "b"], True), "category", ["b", None]),
    "codes": (pd.Categorical([10, None]), "category", ["10", None]),
    "flags": (pd.Categorical([True, False]), "category", ["True", "False"]),
    "cut": (pd.cut([1, 3], [0, 2, 4]), "category", ["(0, 2]", "(2, 4]"]),
    "interval": (pd.interval_range(0, 2), "category", ["(0, 1]", "(1, 2]"]),
    "time": ([datetime.time(9, 30), None], "category", ["09:30:00", None]),
    "datetime": ([DAYS[0], pd.NaT], "date", [DAYS[0], None]),
    "date": ([day.date() for day in DAYS], "date", DAYS),
    "zoned": (pd.DatetimeIndex(DAYS, tz="Asia/Tokyo"), "date", DAYS),
    "period": (pd.period_range("2020-01", periods=2, freq="M"), "date", DAYS),
}


def test_every_ordinary_dtype_arrives_and_can_be_studied(lab):
    table = lab.upload_table(pd.DataFrame({name: each[0] for name, each in COLUMNS.items()}))
    frame = table.frame()
    found = {
        name: (kind, [None if pd.isna(value) else value for value in frame[name]])
        for name, kind in table.columns.items()
    }
    assert found == {name: each[1:] for name, each in COLUMNS.items()}
    study = table.study(table.columns, table.columns)
    for name in COLUMNS:
        assert sum(node.n_rows for node in study.split(name, missing="class")) == 2
    assert len(study.project(0.5).explain([0]).embedding_factors) == len(COLUMNS)


@pytest.mark.parametrize(
    ("frame", "names"),
    [
        (pd.DataFrame([[1, 2]]), ["0", "1"]),
        (pd.DataFrame([[1, 2, 3]], columns=["a", "a", ""]), ["a", "a (2)", "column 3"]),
        (pd.DataFrame({("a", "min"): [1], ("b", ""): [2]}), ["a min", "b"]),
        (pd.DataFrame({"a": [1]}, [7]), ["a"]),
        (pd.DataFrame({"a": [1]}, pd.Index([7], name="id")), ["id", "a"]),
        (pd.DataFrame({"a": [1]}, ["Peru"]), ["index", "a"]),
    ],
)
def test_names_and_meaningful_indexes_are_kept(lab, frame, names):
    read = lab.upload_table(frame).frame()
    assert (list(read), list(read.index)) == (names, [0])


def test_a_large_tables_integers_do_not_wrap_around(lab):
    frame = lab.upload_table(pd.DataFrame(np.full((100_001, 100), 100, np.int8))).frame()
    assert set(frame["0"] * frame["1"]) == {10_000}


def test_a_frame_can_be_changed(lab):
    frame = lab.upload_table(pd.DataFrame({"x": [0.5, 1.5]})).frame()
    frame.loc[0, "x"] = 2
    assert frame.x.tolist() == [2, 1.5]


def test_what_is_not_a_table_is_refused_and_leaves_none_behind(lab, http, tmp_path):
    pd.DataFrame({"x": [1]}).to_pickle(tmp_path / "frame.csv")
    before = http.get(f"/projects/{lab.project_id}/tables").json()
    for source, cause in [
        (tmp_path / "frame.csv", "pickle"),
        (tmp_path / "absent.csv", "no file"),
        (pd.DataFrame(), "empty"),
        ([1, 2], "not list"),
    ]:
        with pytest.raises(tacit.TacitError, match=cause):
            lab.upload_table(source)
    assert http.get(f"/projects/{lab.project_id}/tables").json() == before


def test_an_ambiguity_names_the_option_that_settles_it(lab, tmp_path):
    (file := tmp_path / "days.csv").write_text("day,x\n03/04/2020,1\n05/06/2020,2\n")
    with pytest.raises(tacit.TacitError, match="date_order='month_first'"):
        lab.upload_table(file)
    table = lab.upload_table(str(file), date_order="month_first", wait=False).wait()
    assert (table.name, table.frame().day[0]) == ("days.csv", pd.Timestamp("2020-03-04"))


def test_a_wrong_token_and_a_closed_lab_say_so(lab):
    with pytest.raises(tacit.TacitError, match="not signed in"):
        tacit.connect(lab.url, token="wrong")
    with tacit.connect(lab.url, token=lab.token) as other:
        assert other.project_id == lab.project_id
    with pytest.raises(tacit.TacitError, match="closed"):
        other.tables()


def test_a_reading_can_be_corrected_and_a_failed_correction_changes_nothing(lab, tmp_path):
    rows = [["zip", "ozone"], [10115, -200], [80331, 41.5]]
    (file := tmp_path / "air.xlsx").write_bytes(workbook(first=[["a", "b"], [1, 2]], air=rows))
    table = lab.upload_table(file, sheet="air", missing=-200)
    assert table.understood["sheets"] == ["first", "air"]
    assert table.read(types={"zip": "category"}) is table
    with pytest.raises(tacit.TacitError, match="no column named “zap”"):
        table.read(types={"zap": "text"})
    again = lab.table(table.id)
    assert again.columns == table.columns == {"zip": "category", "ozone": "number"}
    assert again.frame().ozone.isna().tolist() == [True, False]


def test_a_table_never_changes_under_its_studies(lab):
    table = lab.upload_table(pd.DataFrame({"x": [0.5, -1], "y": [1, 2]}), types={"y": "category"})
    table.study(["x"])
    other = table.read(missing=[-1])
    assert (other.id != table.id, other.columns["y"]) == (True, "category")
    assert [each.frame().x.count() for each in (table, other)] == [2, 1]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (np.array([[1, 2]]), {"x[0]": [1], "x[1]": [2]}),
        (np.ma.masked_equal([1, 2], 2), {"0": [1, 0]}),
        (pd.Series([1], name="n"), {"n": [1]}),
        (pa.table({"n": [1]}), {"n": [1]}),
    ],
)
def test_arrays_and_arrow_tables_are_tables(lab, source, expected):
    assert lab.upload_table(source).frame().fillna(0).to_dict("list") == expected


def test_cosine_distance_finds_topics_in_vectors_of_any_length(lab):
    rng = np.random.default_rng(0)
    topics = np.arange(120) % 3
    vectors = (np.eye(12)[topics] + rng.normal(0, 0.05, (120, 12))) * 10 ** rng.uniform(
        -3, 3, (120, 1)
    )
    table = lab.upload_table(pd.DataFrame({"topic": topics.astype(str), "v": [*vectors]}))
    study = table.study("v", scaling="cosine")
    assert (len(study.features), study.attributes) == (12, ["topic"])
    view = study.project(method="pca")
    assert silhouette_score(view.frame()[["x", "y"]], topics) > 0.8
    assert view.explain(np.flatnonzero(topics == 2)).embedding_factors.factor[0] == "v[2]"


def test_a_saved_tree_applies_to_next_months_table(lab, people_study, tmp_path):
    low, _ = people_study.split("income", edges=[RICH])
    low.split("town")[0].rename("First")
    people_study.save_tree(file := tmp_path / "tree.json")
    frame = people_frame().iloc[:100, ::-1]
    classes = lab.upload_table(frame).study(["wine"]).apply_tree(file)
    assert [node.name for node in classes] == [node.name for node in people_study.classes]
    assert classes[-1].n_rows == (frame.income >= RICH).sum()

    other = lab.upload_table(frame.drop(columns="town")).study(["wine"])
    with pytest.raises(tacit.TacitError, match="“town”, which this table lacks"):
        other.apply_tree(file)
    file.write_text("name,x")
    with pytest.raises(tacit.TacitError, match="not a knowledge tree"):
        other.apply_tree(file)
