"""Workbooks, JSON and NumPy's files."""

import gzip
import io
import json
import os
from datetime import date, datetime, time, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.sparse

from tacit_engine.errors import InputError
from tacit_engine.tables import params
from tacit_engine.tables.params import AmbiguityError
from tests.engine.tables.files import npy, npz, workbook

at = datetime.fromisoformat
FRAME = pd.DataFrame({"name": ["Zoë", "Bob", "Al"], "x": [1.234, 2.345, 0.5], "n": [1, 2, 3]})
RECORDS = FRAME.to_dict("records")


def test_a_workbooks_cells_keep_their_values(read):
    cells = {
        "float": (1.234, 1.234),
        "third": (1 / 3, 1 / 3),
        "large": (1e20, 1e20),
        "code": ("00123", "00123"),
        "typed": ("12", 12),
        "flag": (True, "true"),
        "day": (date(2020, 4, 3), date(2020, 4, 3)),
        "moment": (at("2020-04-03 10:20:30"), at("2020-04-03 10:20:30")),
        "clock": (time(18), "18:00:00"),
        "lap": (timedelta(minutes=1.5), 90),
        "error": ("#DIV/0!", None),
    }
    table, _ = read(workbook(data=[[*cells], [given for given, _ in cells.values()]]))
    assert table.to_pylist() == [{name: value for name, (_, value) in cells.items()}]


@pytest.mark.parametrize("name", ["small.xls.gz", "small.ods"])
def test_old_and_open_workbooks_are_read(read, name):
    table, _ = read(Path(__file__).with_name(name).read_bytes())
    assert table.to_pylist() == [{"who": "Zoë", "x": 1.234, "day": date(2020, 4, 3)}]


def test_remarks_around_a_table_that_starts_further_in_are_skipped_with_a_note(read):
    rows = [[], [None, "Survey"], [], [None, "who", "a", "b", "c"], [None, "Ann", 1, 2, 3]]
    rows += [[None, "Bob", 4, 5, 6], [None, "Made"], [None, None, None, "by hand"]]
    table, notes = read(workbook(data=rows))
    assert table.to_pydict() == {"who": ["Ann", "Bob"], "a": [1, 4], "b": [2, 5], "c": [3, 6]}
    assert all(text in notes for text in ("“Survey”", "“Made”", "“by hand”"))
    assert read(workbook(data=rows), header_row=4)[0] == table


def test_a_cell_merged_over_rows_belongs_to_each(read):
    frame = pd.DataFrame({"land": ["A", "A", "B"], "year": [1, 2, 1], "x": [5, 6, 7]})
    frame.set_index(["land", "year"]).to_excel(file := io.BytesIO())
    assert read(file.getvalue())[0].to_pydict() == frame.to_dict("list")


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen(read):
    content = workbook(about=[["Read me"]], a=[["x", "y"], [1, 2]], b=[["z"], [3]])
    table, notes = read(content)
    assert (table.column_names, notes) == (
        ["x", "y"],
        "Read “a”. The file also has “about” and “b”.",
    )
    assert read(content, sheet="b")[0].to_pydict() == {"z": [3]}
    with pytest.raises(InputError, match=r"no sheet “c”\. It has “about”, “a” and “b”"):
        read(content, sheet="c")


def test_an_unreadable_sheet_offers_the_others(read):
    content = workbook(about=[["Read me"]], data=[["z"], [3]])
    with pytest.raises(AmbiguityError, match="“about” cannot be read") as raised:
        read(content)
    [(_, options)] = raised.value.choices
    assert read(content, **options.model_dump())[0].to_pydict() == {"z": [3]}


def test_a_workbook_past_a_limit_is_refused_before_it_is_unpacked(read, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(InputError, match="limit"):
        read(file.getvalue())
    monkeypatch.setattr(params, "MAX_UNPACKED_BYTES", 1_000)
    with pytest.raises(InputError, match="unpacks to"):
        read(workbook(data=[["a"], [1]]))


SAME_JSON = {
    **{way: FRAME.to_json(orient=way) for way in ("records", "columns", "index", "split")},
    "lines": FRAME.to_json(orient="records", lines=True),
    "blank lines": "\r\n\r\n".join(map(json.dumps, RECORDS)),
    "indented": json.dumps(RECORDS, indent=2),
    "commented": f"// Exported today\n```json\n{json.dumps(RECORDS, indent=2)}\n```\n",
    "commented lines": "# Exported\n" + FRAME.to_json(orient="records", lines=True),
    "lists by name": json.dumps(FRAME.to_dict("list")),
    "rows under a header": json.dumps([[*FRAME], *FRAME.to_numpy().tolist()]),
    "a web service's": json.dumps({"page": 1, "result": {"links": [{}], "items": RECORDS}}),
    "numbers in quotes": FRAME.astype(str).to_json(orient="records"),
    "utf-16": json.dumps(RECORDS, ensure_ascii=False, indent=1).encode("utf-16"),
    "byte order mark": json.dumps(RECORDS).encode("utf-8-sig"),
    "gzip": gzip.compress(json.dumps(RECORDS).encode()),
}


@pytest.mark.parametrize("layout", SAME_JSON)
def test_json_reads_the_same_in_any_layout(read, layout):
    assert read(SAME_JSON[layout])[0].to_pylist() == RECORDS


def test_json_loses_no_field_and_no_digit(read):
    first = {"id": 2**63 + 1, "at": {"x": 1}, "tags": ["a", "b"], "day": "2020-01-31", "v": [1, 2]}
    last = {"late": 1.5, "at": {"x": "far"}}
    table, _ = read("\n".join(map(json.dumps, [first] * 5000 + [last])))
    assert table.take([0, 5000]).to_pydict() == {
        "id": [str(2**63 + 1), None],
        "at.x": ["1", "far"],
        "tags": ['["a","b"]', None],
        "day": [date(2020, 1, 31), None],
        "v[0]": [1, None],
        "v[1]": [2, None],
        "late": [None, 1.5],
    }


@pytest.mark.parametrize("orient", ["columns", "index", "split"])
def test_keys_that_name_rows_are_a_column(read, orient):
    table, _ = read(FRAME.set_index("name").to_json(orient=orient))
    assert table.to_pydict() == FRAME.rename(columns={"name": "(key)"}).to_dict("list")


@pytest.mark.parametrize(
    ("array", "expected"),
    [
        (np.array([1.5, np.nan]), {"x": [1.5, None]}),
        (np.array([[1, 2], [3, 4]], ">i2"), {"x[0]": [1, 3], "x[1]": [2, 4]}),
        (np.asfortranarray([[1, 2], [3, np.inf]], np.float16), {"x[0]": [1, 3], "x[1]": [2, None]}),
        (np.array([[[True], [False]]]), {"x[0]": [1], "x[1]": [0]}),
        (np.array([["a", "b"]]), {"x 1": ["a"], "x 2": ["b"]}),
        (np.array(["2020-01-31"], "M8[D]"), {"x": [date(2020, 1, 31)]}),
        (np.array([("a", 1)], [("who", "U1"), ("n", "i4")]), {"who": ["a"], "n": [1]}),
    ],
)
def test_an_array_is_a_table(read, array, expected):
    assert read(npy(array))[0].to_pydict() == expected


def test_arrays_of_one_length_make_a_sheet(read):
    content = npz(x_test=[[7, 8]], y_test=[1], x=[[1, 2], [3, 4]], y=["a", "b"])
    table, notes = read(content)
    assert table.to_pydict() == {"x[0]": [1, 3], "x[1]": [2, 4], "y": ["a", "b"]}
    assert "also has “x_test, y_test”" in notes
    assert read(content, sheet="x_test, y_test")[0].num_rows == 1


@pytest.mark.parametrize("save", [npy, lambda array: npz(x=array)])
def test_objects_in_an_array_are_never_unpickled(read, tmp_path, save):
    class Marker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "unpickled"),)

    with pytest.raises(InputError, match="never unpickled"):
        read(save(np.array([Marker()])))
    assert not (tmp_path / "unpickled").exists()


def sparse():
    scipy.sparse.save_npz(file := io.BytesIO(), scipy.sparse.eye(3).tocsr())
    return file.getvalue()


REFUSALS = {
    "Line 3 is not valid JSON": '{"a": 1}\n{"a": 2}\n{"a": \n',
    "trailing comma at line 2": '[\n{"a": 1},]',
    "not valid JSON.*escape": '[{"a": "\\ud800"}]',
    "recursion": "[" * 5000,
    "no rows": "[]",
    "No column holds": "[{}]",
    "NumPy file is damaged": npy(np.eye(3))[:-8],
    "complex128": npy(np.array([1j])),
    "no values in “x”": npy(np.empty((0, 3))),
    "20,000 columns": npy(np.zeros((1, 20_001), np.uint8)),
    "sparse matrix": sparse(),
    "cannot be read as a workbook": b"\xd0\xcf\x11\xe0" + bytes(600),
    "only empty cells": workbook(data=[]),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_cause(read, cause):
    with pytest.raises(InputError, match=cause):
        read(REFUSALS[cause])
