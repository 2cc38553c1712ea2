"""Any table comes back as it was from any format, and from Tacit's own export."""

import csv
import io
import json
from datetime import date

import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tacit_engine.errors import InputError
from tacit_engine.spreadsheet import write_csv
from tests.engine.tables.files import npz, parquet, workbook, zipped

reusing_a_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

# The ends are letters, so that no text is a number, a formula or a way of writing “missing”.
TEXTS = st.text("ab1 ,;|\t\"'\\\n=<é串", max_size=6).map(lambda text: f"x{text}ä")
CELLS = [
    st.integers(-(10**14), 10**14),
    st.floats(-1e9, 1e9).map(lambda value: round(value, 5) + 0.0),
    st.dates(date(1901, 1, 1), date(2200, 1, 1)),
    TEXTS,
]


@st.composite
def tables(draw):
    """A column of names, and one to three of any type with gaps."""
    rows = draw(st.integers(2, 6))
    columns = {"name": draw(st.lists(TEXTS, min_size=rows, max_size=rows))}
    for position, cells in enumerate(
        draw(st.lists(st.sampled_from(CELLS), min_size=1, max_size=3))
    ):
        columns[f"c{position}"] = draw(st.lists(st.none() | cells, min_size=rows, max_size=rows))
    return columns


def rows_of(columns):
    return [[*columns], *zip(*columns.values(), strict=True)]


def delimited(separator, encoding, quoting):
    def write(columns):
        csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(
            rows_of(columns)
        )
        return text.getvalue().encode(encoding)

    return write


WRITERS = {
    "commas": delimited(",", "utf-8", csv.QUOTE_MINIMAL),
    "tabs": delimited("\t", "utf-16", csv.QUOTE_ALL),
    "workbook": lambda columns: workbook(data=rows_of(columns)),
    "parquet": lambda columns: parquet(pa.table(columns)),
    "json": lambda columns: json.dumps(pa.table(columns).to_pylist(), default=str),
}


@pytest.mark.parametrize("writer", WRITERS)
@settings(reusing_a_file, max_examples=25)
@given(tables())
def test_a_table_is_read_as_it_was_written(read, writer, columns):
    assert read(WRITERS[writer](columns))[0].to_pydict() == columns


@settings(reusing_a_file, max_examples=25)
@given(tables())
def test_an_export_is_read_as_the_table_that_it_came_from(read, tmp_path, columns):
    table, _ = read(parquet(pa.table(columns)))
    write_csv([table], tmp_path / "export")
    assert read((tmp_path / "export").read_bytes())[0].to_pydict() == columns


SAMPLE = {"name": ["a", 'b, "c"'], "x": [1.5, None], "day": [date(2020, 1, 31)] * 2}
FILES = [write(SAMPLE) for write in WRITERS.values()] + [
    npz(x=[[1, 2]], y=["a"]),
    zipped({"t": "a\n1"}),
]


@settings(reusing_a_file, max_examples=100)
@given(st.sampled_from(FILES), st.floats(0, 1), st.binary(max_size=3), st.integers(0, 3))
def test_a_damaged_file_gives_a_table_or_a_message(read, content, place, inserted, removed):
    content = content.encode() if isinstance(content, str) else content
    cut = int(place * len(content))
    try:
        table, _ = read(content[:cut] + inserted + content[cut + removed :])
    except InputError:
        return
    table.validate(full=True)
