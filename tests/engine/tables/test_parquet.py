import uuid
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tacit_engine.errors import InputError
from tacit_engine.tables import finishing, params
from tacit_engine.tables.columns import column_type
from tests.engine.tables.files import parquet

at = datetime.fromisoformat
NAMES = [f"name {row}" for row in range(30)]


@pytest.mark.parametrize(
    ("column", "kind", "expected"),
    [
        (pa.array([0, 255, None], pa.uint8()), "number", [0, 255, None]),
        (pa.array([1.5, np.nan, -np.inf]), "number", [1.5, None, None]),
        (pa.array(np.array([1.5], np.float16)), "number", [1.5]),
        (pa.array([Decimal("1.10"), None]), "number", [1.1, None]),
        (pa.array([Decimal(7)]), "number", [7]),
        (pa.nulls(2), "number", [None, None]),
        (pa.array([timedelta(minutes=1.5)]), "number", [90]),
        (pa.array([2**63 + 1], pa.uint64()), "category", ["9223372036854775809"]),
        (pa.array([True, None, False]), "category", ["true", None, "false"]),
        (pa.array(NAMES).dictionary_encode(), "category", NAMES),
        (pa.array(["00123", "NA", ""]), "category", ["00123", "NA", None]),
        (pa.array([time(18), time(9, 0, 10)]), "category", ["18:00:00", "09:00:10"]),
        (pa.array([uuid.UUID(int=1).bytes], pa.uuid()), "category", [str(uuid.UUID(int=1))]),
        (pa.array(NAMES, pa.large_string()), "text", NAMES),
        (pa.array(NAMES, pa.string_view()), "text", NAMES),
        (pa.array([date(2020, 1, 2)], pa.date64()), "date", [date(2020, 1, 2)]),
        (pa.array([at("1960-01-02"), None]), "date", [date(1960, 1, 2), None]),
        (pa.array([at("1960-01-02 03:04")]), "date", [at("1960-01-02 03:04")]),
        (pa.array([0], pa.timestamp("s", "Asia/Tokyo")), "date", [at("1970-01-01 09:00")]),
    ],
)
def test_every_ordinary_arrow_type_is_mapped(read, column, kind, expected):
    table, _ = read(parquet(pa.table({"x": column})))
    assert (column_type(table["x"]), table["x"].to_pylist()) == (kind, expected)


def test_pandas_categories_and_periods_keep_their_meaning(read):
    frame = pd.DataFrame(
        {"grade": pd.Categorical([3, 1]), "month": pd.PeriodIndex(["2020-02", None], freq="M")}
    )
    expected = {"grade": ["3", "1"], "month": [date(2020, 2, 1), None]}
    assert read(parquet(frame))[0].to_pydict() == expected


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        (pd.RangeIndex(2), {}),
        (pd.RangeIndex(2000, 2010, 5, name="year"), {"year": [2000, 2005]}),
        (pd.Index(["a", "b"], name="who"), {"who": ["a", "b"]}),
        (pd.Index(["a", "b"]), {"index": ["a", "b"]}),
    ],
)
def test_an_index_that_says_something_is_a_column(read, index, expected):
    table, _ = read(parquet(pd.DataFrame({"x": [1, 2]}, index=index)))
    assert table.to_pydict() == {"x": [1, 2], **expected}


def test_structs_are_flattened_lists_kept_and_only_bytes_left_out_with_a_note(read):
    columns = {"at": [{"x": 1, "y": 2}], "tags": [["a", "b"]], "photo": [b"\xff"]}
    table, notes = read(parquet(pa.table(columns)))
    assert table.to_pydict() == {"at.x": [1], "at.y": [2], "tags": ['["a", "b"]']}
    assert "“photo”: left out" in notes


def test_repeated_names_become_distinct(read):
    table, _ = read(parquet(pa.table([[1], [2]], names=["a", "a"])))
    assert table.to_pydict() == {"a": [1], "a (2)": [2]}


def test_a_large_table_gets_narrow_integers_with_the_same_values(read, monkeypatch):
    monkeypatch.setattr(finishing, "LARGE_TABLE_CELLS", 1)
    columns = {"a": [-128, 127], "b": [0, 128], "c": [-129, None], "d": [0, 2**31]}
    table, _ = read(parquet(pa.table(columns)))
    assert table.to_pydict() == columns
    assert [kind.bit_width for kind in table.schema.types] == [8, 16, 16, 64]


def test_damaged_empty_and_oversized_files_are_refused(read, monkeypatch):
    content = parquet(pa.table({"x": [1, 2, 3]}))
    with pytest.raises(InputError, match="damaged"):
        read(content[:-20])
    with pytest.raises(InputError, match="no rows"):
        read(parquet(pa.table({"x": pa.array([], pa.int64())})))
    monkeypatch.setattr(params, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="2 rows"):
        read(content)
