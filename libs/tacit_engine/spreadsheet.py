"""Write a table as CSV that a spreadsheet opens without running any of it."""

import codecs
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from tacit_engine.tables.columns import column_type

FORMULA = r"^( *[=+\-@＝＋－＠\t\r\n])"
"""Some spreadsheets trim a cell first, and East Asian ones take the full-width signs too."""


def write_csv(tables: Iterable[pa.Table], path: Path) -> None:
    """Write tables of one schema one after another, under one header."""
    with path.open("wb") as file:
        # Without the mark, Excel reads UTF-8 as the local code page.
        file.write(codecs.BOM_UTF8)
        for index, table in enumerate(tables):
            columns = [
                _inert(column) if column_type(column) in ("category", "text") else column
                for column in table.columns
            ]
            names = _inert(pa.chunked_array([table.column_names])).to_pylist()
            options = pyarrow.csv.WriteOptions(include_header=index == 0)
            pyarrow.csv.write_csv(pa.table(columns, names), file, options)


def _inert(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.replace_substring_regex(texts.cast(pa.large_string()), FORMULA, r"'\1")
