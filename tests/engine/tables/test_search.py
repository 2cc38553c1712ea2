import pyarrow as pa
import pytest

from tacit_engine.tables.search import matching_rows

TABLE = pa.table(
    {
        "id": [7, 77, None],
        "size": [77, 7, 7],
        "town": pa.array(["Århus", None, "Graz"]).dictionary_encode(),
        "note": ["a.b", "in graz", None],
    }
)


@pytest.mark.parametrize(
    ("text", "rows"), [("GRAZ", [1, 2]), ("århus", [0]), (".", [0]), ("7", [0]), ("(", [])]
)
def test_text_is_found_literally_in_any_case_and_an_id_only_whole(text, rows):
    assert matching_rows(TABLE, text, ["id"]).tolist() == rows
