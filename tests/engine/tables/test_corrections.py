"""What a user can tell the reader."""

from datetime import date

import pyarrow as pa
import pytest

from tacit_engine.errors import InputError
from tacit_engine.tables.columns import column_type
from tests.engine.tables.files import npy, parquet


def test_the_header_row_is_counted_as_a_spreadsheet_does(read):
    text = "a,b\n\nx,y\n1,2\n"
    table, notes = read(text, header_row=3)
    assert (table.to_pydict(), notes) == (
        {"x": [1], "y": [2]},
        "Skipped 1 row above the table: “a b”.",
    )
    assert read(text, header_row=0)[0]["column 2"].to_pylist() == ["b", "y", "2"]


def test_any_separator_can_be_chosen(read):
    assert read("a:b\n1:2\n", separator=":")[0].to_pydict() == {"a": [1], "b": [2]}
    assert read("a b\nx  y\n", separator=" ")[0].to_pydict() == {"a": ["x"], "b": ["y"]}
    assert read("a b\n1 2\n", separator=",")[0].to_pydict() == {"a b": ["1 2"]}


def test_skipped_rows_can_be_kept(read):
    text = "who,x\n,(m)\nAnn,1\nBob,2\nTotal,3\n\nMade by hand,\n"
    assert [read(text, all_rows=keep)[0].num_rows for keep in (False, True)] == [2, 5]


@pytest.mark.parametrize(
    "content",
    [
        "x;y;z\n1,5;unknown;-200\n-200,0;3;a\n",
        parquet(pa.table({"x": [1.5, -200], "y": [None, 3], "z": ["-200", "a"]})),
    ],
)
def test_declared_values_are_missing_however_they_are_written(read, content):
    table, notes = read(content, missing=["-200", "unknown"])
    assert table.to_pydict() == {"x": [1.5, None], "y": [None, 3], "z": [None, "a"]}
    assert "“x” and “z”: “-200” read as missing" in notes.replace("“z” and “x”", "“x” and “z”")


def test_a_likely_code_for_missing_is_kept_and_pointed_out(read):
    table, notes = read("x,y\n-200,-200\n5,-190\n")
    assert table["x"].to_pylist() == [-200, 5]
    assert notes == "“x”: -200 lies far below all other values; you can declare it missing."


@pytest.mark.parametrize(
    ("cells", "kind", "expected", "note"),
    [
        (["007", "12"], "number", [7, 12], ""),
        (["1,5", "?", "tall", "tall"], "number", [1.5, None, None, None], "2 cells with no number"),
        (["$5", "free"], "number", [5, None], "such as “free”"),
        (["3", "4 kg", "5"], "number", [3, None, 5], "such as “4 kg”"),
        (["1.50", ""], "category", ["1.50", None], ""),
        (["NA", "1.50", ""], "text", ["NA", "1.50", None], ""),
        (["45322", "20240201"], "date", [date(2024, 1, 31), date(2024, 2, 1)], ""),
        (["2024-03", "soon"], "date", [date(2024, 3, 1), None], "1 cell with no date"),
        (["[1, 2]", "[3, 4]"], "category", ["[1, 2]", "[3, 4]"], ""),
    ],
)
def test_a_chosen_type_holds_and_what_it_loses_is_counted(read, cells, kind, expected, note):
    text = "row;x\n" + "".join(f"{row};{cell}\n" for row, cell in enumerate(cells))
    for content in (text, parquet(pa.table({"x": cells}))):
        table, notes = read(content, types={"x": kind})
        assert (column_type(table["x"]), table["x"].to_pylist()) == (kind, expected)
        assert note in notes


def test_one_column_of_a_matrix_can_be_a_category(read):
    table, _ = read(npy([[0.5, 1.5, 3], [2.5, 3.5, 7]]), types={"x[2]": "category"})
    assert table["x[2]"].to_pylist() == ["3", "7"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"types": {"z": "text"}}, "no column named “z”"),
        ({"types": {"a": "number"}}, "“a” cannot be read as numbers"),
        ({"types": {"id": "number"}}, "“id” cannot be read as numbers"),
        ({"header_row": 9}, "Row 9 of the file is empty"),
        ({"sheet": "a"}, "no sheet to choose"),
    ],
)
def test_a_correction_that_cannot_apply_is_refused(read, options, cause):
    with pytest.raises(InputError, match=cause):
        read("a,id\nx,1234567890123456789\n", **options)
