import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import tacit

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
