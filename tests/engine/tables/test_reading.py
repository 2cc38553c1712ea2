import gzip
import json
import pickle

import numpy as np
import pytest

from tacit_engine.errors import InputError
from tacit_engine.tables import params
from tacit_engine.tables.columns import column_type
from tacit_engine.tables.params import AmbiguityError, ReadOptions
from tacit_engine.tables.reading import read_table
from tests.engine.tables.files import zipped

CLEAN = 'name,city,height,age\nZoë,Köln,1.7,31\n"Lee, Ann",Genève,1.65,44\nBob,Köln,1.82,27\n'
EXPECTED = {
    "name": ["Zoë", "Lee, Ann", "Bob"],
    "city": ["Köln", "Genève", "Köln"],
    "height": [1.7, 1.65, 1.82],
    "age": [31, 44, 27],
}
HEADER, BODY = CLEAN.split("\n", 1)
GERMAN = "name;city;height;age\nZoë;Köln;1,7;31\nLee, Ann;Genève;1,65;44\nBob;Köln;1,82;27\n"

SAME_TABLE = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16 with tabs": GERMAN.replace(";", "\t").encode("utf-16"),
    "big-endian utf-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped({"in/": "", "in/t.csv": CLEAN, "__MACOSX/in/._t.csv": "x"}),
    "separate accents": CLEAN.replace("ö", "o\u0308", 1),
    "semicolons": GERMAN,
    "bars": GERMAN.replace(";", "|"),
    "semicolons below a title": "Heights, 2024\n\n" + GERMAN,
    "declared separator": "sep=;\n" + GERMAN,
    "spaces after separators": GERMAN.replace(";", "; ").replace("Genève", '"Genève"'),
    "title and blank rows": "Heights,,,\n,,,\n\n" + CLEAN,
    "export details": "Exported by,Ann\nOn,2024-01-31\nRows,3\n\n" + CLEAN,
    "group names": "Who,,Body,\n" + CLEAN,
    "units": f"{HEADER}\n,,m,years\n{BODY}",
    "dashes for units": f"{HEADER}\n,,-,-\n{BODY}",
    "empty rows and columns after": CLEAN.replace("\n", ",,\n") + ",,,,,\n\n",
    "separator after the header only": f"{HEADER},\n{BODY}",
    "separator after the rows only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "blank row within": CLEAN.replace("\nBob", "\n  \nBob"),
    "totals and a footnote": CLEAN + "Total,,5.17,102\n,,,\nSource: a survey,,,\n",
    "spaces": CLEAN.replace(",", " ").replace("Lee  Ann", "Lee, Ann"),
    "aligned columns": CLEAN.replace(",", "  \t")
    .replace("  \t Ann", ", Ann")
    .replace("\n", " \n "),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("saved", SAME_TABLE)
def test_a_file_reads_the_same_however_it_was_saved(read, saved):
    assert read(SAME_TABLE[saved])[0].to_pydict() == EXPECTED


def test_a_clean_file_has_no_notes_and_every_skipped_row_has_one(read):
    assert read(CLEAN)[1] == ""
    _, notes = read(f"Heights\n{HEADER}\n,,m,years\n{BODY}Total,,5.17,102\n")
    assert all(skipped in notes for skipped in ("“Heights”", "“m years”", "“Total 5.17 102”"))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "São Paulo crème brûlée"),
        ("cp1252", "12 °C à Tromsø"),
        ("cp1250", "Kraków Gdańsk Poznań"),
        ("cp1250", "Dvořák Černý Růžička"),
        ("cp1250", "Győr Hódmezővásárhely"),
        ("cp1253", "Αθήνα Πάτρα"),
        ("cp1254", "İstanbul Şanlıurfa Muğla"),
        ("gb18030", "北京 上海 广州"),
        ("cp1251", "Иванов Пётр из Москвы"),
        ("cp932", "東京都の山田さん"),
        ("cp949", "서울특별시 김철수"),
        ("utf-8", "👩‍🔬 串"),
    ],
)
def test_the_encoding_is_found_however_late_the_first_accent_comes(read, encoding, text):
    table, _ = read(("a,b\n" + "plain,1\n" * 20_000 + f"{text},2\n" * 3).encode(encoding))
    assert table["a"][-1].as_py() == text


def test_the_encoding_can_be_chosen(read):
    content = "city,n\nŁódź,1\n".encode("cp1250")
    assert read(content, encoding="cp1250")[0]["city"].to_pylist() == ["Łódź"]
    with pytest.raises(InputError, match="UTF-8"):
        read(content, encoding="utf_8")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a;b\n1,5;2,5", {"a": [1.5], "b": [2.5]}),
        ("price\n1,5\n2\n3,25\n", {"price": [1.5, 2, 3.25]}),
        ("a,a,a (2)\n1,2,3\n", {"a": [1], "a (3)": [2], "a (2)": [3]}),
        (",x\n0,5\n1,6\n", {"column 1": [0, 1], "x": [5, 6]}),
        (",x,y\na,NA,NA\nb,1,2\n", {"column 1": ["a", "b"], "x": [None, 1], "y": [None, 2]}),
        ("x,y\nr1,1,2\nr2,3,4\n", {"row name": ["r1", "r2"], "x": [1, 3], "y": [2, 4]}),
        ("land,2019,2020\nA,5,6\n", {"land": ["A"], "2019": [5], "2020": [6]}),
        ("0,1\n7,3\n", {"0": [7], "1": [3]}),
        ("5.1,iris\n4.9,iris\n", {"column 1": [5.1, 4.9], "column 2": ["iris", "iris"]}),
        ('a,b\n"two\nlines",1\n5" nail,2\n', {"a": ["two\nlines", '5" nail'], "b": [1, 2]}),
        ("a,b\nx,1\ny,\n", {"a": ["x", "y"], "b": [1, None]}),
        ("sex,n\nTotal,3\nF,2\nTotal,4\n", {"sex": ["Total", "F", "Total"], "n": [3, 2, 4]}),
        ("id;tags\n1;x|y|z\n2;x|y|z\n", {"id": [1, 2], "tags": ["x|y|z"] * 2}),
        (
            "id\tsays\n1\tso, so, so\n2\tyes, no\n",
            {"id": [1, 2], "says": ["so, so, so", "yes, no"]},
        ),
        ("id,x\n1,5\n\n2,\n", {"id": [1, 2], "x": [5, None]}),
        (
            "who,a,b\nAnn,absent,absent\nBob,3,4\n",
            {"who": ["Ann", "Bob"], "a": ["absent", "3"], "b": ["absent", "4"]},
        ),
        ('a,b\n"Hi" he said,1\n"x, ""y""",2\n', {"a": ['"Hi" he said', 'x, "y"'], "b": [1, 2]}),
        ('a,b\n"5\\" nail, long",1\n', {"a": ['5" nail, long'], "b": [1]}),
        ("# of a test run\n# x y\n1.5e+00 -2.0e+00\n3 4\n", {"x": [1.5, 3], "y": [-2, 4]}),
        ('"x" "y"\n"r1" 1.234 2\n', {"row name": ["r1"], "x": [1.234], "y": [2]}),
        ('a,b\r\n"two\r\nlines",1\r\n', {"a": ["two\nlines"], "b": [1]}),
        ('a  b\n5"  1\n6"  2\n', {"a": ['5"', '6"'], "b": [1, 2]}),
        ("full name\nAnn Lee\n", {"full name": ["Ann Lee"]}),
        ("weight\n12 kg\n", {"weight": [12]}),
        ("PAR1,b\n1,2\n", {"PAR1": [1], "b": [2]}),
    ],
)
def test_headers_and_rows_are_found(read, text, expected):
    assert read(text)[0].to_pydict() == expected


def test_a_first_row_that_could_be_names_or_data_is_a_question(read):
    text = "400,410,420\n0.3,0.1,0.2\n"
    with pytest.raises(AmbiguityError, match="names or data") as raised:
        read(text)
    answers = [read(text, **options.model_dump())[0] for _, options in raised.value.choices]
    assert [table.num_rows for table in answers] == [1, 2]


def test_short_rows_are_filled_and_counted(read):
    table, notes = read("a,b,c\n1,2\n3,4,5\n6,7,8\n")
    assert table["c"].to_pylist() == [None, 5, 8]
    assert "1 short row" in notes


REFUSALS = {
    "is empty": b" \n",
    "only empty cells": ",,\n,,\n",
    "no rows": "a,b\n",
    "Row 3 of the file has 3 cells": "a,b\n1,2\n3,4,5\n6,7\n",
    "Row 502 of the file has 3 cells": "a,b\n" + "1,2\n" * 500 + "3,4,5\n",
    "Line 3 of the file opens a quote": 'a,b\n1,x\n2,"y\n3,z\n',
    "Line 2 of the file opens a quote": 'a,b\n1,"x\n2,y\n3,"z"\n',
    "pickle": pickle.dumps({"a": 1}),
    "zip of several files": zipped({"a.csv": CLEAN, "b.csv": CLEAN}),
    "PDF": b"%PDF-1.7",
    "longer than the limit": "a,b\n1," + "x" * 2**24 + "\n2,y\n",
    "not a table": np.random.default_rng(0).bytes(5_000),
    "compressed file is damaged": gzip.compress(CLEAN.encode())[:-12],
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_cause(read, cause):
    with pytest.raises(InputError, match=cause):
        read(REFUSALS[cause])


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_FILE_BYTES", 10, "larger than"),
        ("MAX_UNPACKED_BYTES", 1_000, "unpacks to"),
        ("MAX_ROWS", 499, "499 rows"),
        ("MAX_COLUMNS", 2, "2 columns"),
        ("MAX_CELLS", 1_499, "1,499 cells"),
    ],
)
def test_limits_are_enforced(read, monkeypatch, limit, value, message):
    monkeypatch.setattr(params, limit, value)
    with pytest.raises(InputError, match=message):
        read(gzip.compress(b"a,b,c\n" + b"1,2,3\n" * 500))


def test_progress_rises_and_can_cancel(tmp_path):
    path = tmp_path / "blob"
    path.write_bytes(gzip.compress(CLEAN.encode()))
    fractions = []
    read_table(path, ReadOptions(), lambda fraction, _: fractions.append(fraction))
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] <= 1

    def cancel(fraction, stage):
        if stage == "Reading rows":
            raise InterruptedError

    with pytest.raises(InterruptedError):
        read_table(path, ReadOptions(), cancel)


def test_published_files_read_as_expected(data):
    expectations = json.loads((data / "messy/expected.json").read_text(encoding="utf-8"))
    assert {*expectations, "expected.json"} == {file.name for file in (data / "messy").iterdir()}
    for name, facts in expectations.items():
        table, _ = read_table(data / "messy" / name, ReadOptions())
        empty = [n for n in table.column_names if table[n].null_count == table.num_rows]
        filled = table.drop_columns(empty)
        assert empty == facts["named_empty_columns"], name
        assert filled.shape == (facts["rows"], facts["columns"]), name
        numeric = [n for n in filled.column_names if column_type(filled[n]) == "number"]
        assert numeric == facts["numeric_columns"], name
