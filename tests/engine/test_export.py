import csv

import numpy as np
import pyarrow as pa
import pytest

from tacit_engine.errors import InputError
from tacit_engine.export import export_tables
from tacit_engine.knowledge.tree import Node
from tacit_engine.progress import silent
from tacit_engine.spreadsheet import write_csv


def exported(rows):
    table = pa.table({"x": [10, 11, 12, 13]})
    points = {"row": [0, 2, 3], "node": np.zeros(3, np.int32), "x": [1, 2, 3], "y": [4, 5, 6]}
    embedding = np.array([[7], [8], [9]], np.float32)
    tables = export_tables(table, Node(), pa.table(points), embedding, rows, silent)
    return pa.concat_tables(tables).to_pylist()


def test_points_are_joined_to_their_rows_and_give_way_to_the_tables_names():
    assert exported(np.array([1, 2])) == [
        {"row": 2, "label": "All rows", "tacit_x": 2, "y": 5, "x": 12, "embedding_0": 8}
    ]
    assert [row["x"] for row in exported(None)] == [10, 12, 13]
    with pytest.raises(InputError, match="nothing to export"):
        exported(np.array([1]))


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_a_formula_stays_text_in_cells_and_names(formula, tmp_path):
    texts = pa.array([formula, 'a="b",\n=c'])
    table = pa.table({formula: texts, "category": texts.dictionary_encode(), "n": [-1, None]})
    write_csv([table[:1], table[1:]], tmp_path / "out")
    with (tmp_path / "out").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            [f"'{formula}", "category", "n"],
            [f"'{formula}", f"'{formula}", "-1"],
            ['a="b",\n=c', 'a="b",\n=c', ""],
        ]
