import csv
import io
from datetime import date, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tacit_engine.tables.columns import column_type
from tacit_engine.tables.params import AmbiguityError

at = datetime.fromisoformat


def as_file(cells, separator=";"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("row", "x"), *enumerate(cells)])
    return text.getvalue()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "NA", "?", "n/a", "", "inf", "-Inf", "#DIV/0!", "-"], [1] + [None] * 8),
        (["1e3", "-.5", "+2."], [1000, -0.5, 2]),
        (["1,234.5", "12", "1,23,456"], [1234.5, 12, 123456]),
        (["1.234,5", "1.000"], [1234.5, 1000]),
        (["1\u00a0234,5", "0,25"], [1234.5, 0.25]),
        (["1’234", "1 000 000"], [1234, 1_000_000]),
        (["0.123", "1.234"], [0.123, 1.234]),
        (["−5", "(7.5)", "3-", "１２"], [-5, -7.5, -3, 12]),
        (["$1,200.50", "-$3", "($4)", "NA"], [1200.5, -3, -4, None]),
        (["12,5 %", "3 %"], [12.5, 3]),
        (["3 kg", "4.5 kg"], [3, 4.5]),
    ],
)
def test_numbers_are_read_as_people_write_them(read, cells, expected):
    table, _ = read(as_file(cells))
    assert column_type(table["x"]) == "number"
    assert table["x"].to_pylist() == expected


@pytest.mark.parametrize("varied", [False, True])
def test_a_type_comes_from_the_whole_column(read, varied):
    integers = [str(row if varied else 7) for row in range(100_000)]
    assert read(as_file([*integers, "", "1.1"]))[0]["x"][-2:].to_pylist() == [None, 1.1]
    table, notes = read(as_file([*integers, "about 5"]))
    assert table["x"].to_pylist() == [*integers, "about 5"]
    assert "“about 5” is not a number" in notes


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20))
def test_floats_come_back_exactly(read, values):
    assert read(as_file(map(repr, values), ","))[0]["x"].to_pylist() == values


@pytest.mark.parametrize(
    "cells",
    [
        ["00123", "45678"],
        ["1234567890123456789", "1234567890123456788"],
        ["=1+1", "<b>x</b>", "'; drop table rows; --"],
        ["+4915112345678", "+33612345678"],
        ["EU", "NA", "AS"],
        ["None", "Some"],
        ["3 kg", "4 lb"],
        ["3 kg", "4"],
        ["12A", "14A"],
        ["0x1F", "0x20"],
        ["1.2.10", "1.2.11"],
        ["1.5", "2,5"],
        ["2021-02-31", "2021-03-01"],
        ["18:00:00", "19:00:00"],
    ],
)
def test_codes_and_words_are_kept_as_typed(read, cells):
    table, _ = read(as_file(cells))
    assert column_type(table["x"]) == "category"
    assert table["x"].to_pylist() == cells


def test_missing_words_are_missing_and_noted(read):
    table, notes = read(as_file(["MALE", "NA", "FEMALE", "?"]))
    assert table["x"].to_pylist() == ["MALE", None, "FEMALE", None]
    assert "“?” and “NA” read as missing" in notes


def test_spellings_of_true_are_one_but_other_spellings_only_get_a_note(read):
    assert read(as_file(["TRUE", "true", "False"]))[0]["x"].to_pylist() == ["true", "true", "false"]
    table, notes = read(as_file(["Paris", "paris"]))
    assert table["x"].to_pylist() == ["Paris", "paris"]
    assert "kept as different values" in notes


def test_strings_that_rarely_repeat_are_text(read):
    assert column_type(read(as_file(f"name {row}" for row in range(50)))[0]["x"]) == "text"


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *(
            (day, date(2024, 1, 31))
            for day in ("2024-01-31", "2024/1/31", "31/01/2024", "1/31/24", "31.01.2024")
        ),
        *(
            (day, date(2024, 1, 31))
            for day in ("31 Jan 2024", "31-JAN-24", "January 31, 2024", "2024-01-31 00:00:00")
        ),
        ("5 Sept 2020", date(2020, 9, 5)),
        ("03/03/2020", date(2020, 3, 3)),
        ("2024-01-31T10:20:30.25Z", at("2024-01-31 10:20:30.25")),
        ("1/31/2024 12:05 AM", at("2024-01-31 00:05")),
        ("1/31/2024 1:05:09 pm", at("2024-01-31 13:05:09")),
        ("2024-01-31 10:20+09:00", at("2024-01-31 10:20")),
    ],
)
def test_dates_are_read_as_people_write_them(read, cell, expected):
    assert read(as_file([cell, "NA"]))[0]["x"].to_pylist() == [expected, None]


def test_times_in_several_zones_become_utc(read):
    table, notes = read(as_file(["2024-01-31T10:00+01:00", "2024-01-31T10:00-0330"]))
    assert table["x"].to_pylist() == [at("2024-01-31 09:00"), at("2024-01-31 13:30")]
    assert "UTC" in notes


def test_day_numbers_under_a_dates_name_get_a_note(read):
    for name in ("order_date", "shipped", "paid_at"):
        assert "if they are dates" in read(f"{name},n\n44269,1\n44137,2\n")[1]
    assert read("income,n\n44269,1\n44137,2\n")[1] == ""


@pytest.mark.parametrize(
    ("cell", "readings"),
    [
        ("03/04/2020", [date(2020, 4, 3), date(2020, 3, 4)]),
        ("1,234", [1234, 1.234]),
        ("1.234", [1.234, 1234]),
    ],
)
def test_an_ambiguous_column_is_a_question_whose_choices_answer_it(read, cell, readings):
    with pytest.raises(AmbiguityError, match=f"“x”, “{cell}”") as raised:
        read(as_file([cell]))
    answers = [read(as_file([cell]), **options.model_dump()) for _, options in raised.value.choices]
    assert [table["x"][0].as_py() for table, _ in answers] == readings


def test_a_second_question_keeps_the_first_answer(read):
    with pytest.raises(AmbiguityError) as raised:
        read("day;n\n03/04/2020;1,234\n", date_order="day_first")
    assert {options.date_order for _, options in raised.value.choices} == {"day_first"}


def test_other_columns_settle_a_doubt_and_an_option_never_overrules_certainty(read):
    assert read("a;b\n1,234;0,5\n")[0].to_pydict() == {"a": [1.234], "b": [0.5]}
    assert read("a,b\n1.234,5\n")[0]["a"].to_pylist() == [1.234]
    assert read("a;b\n1,234;0,5\n", decimal_mark=".")[0].to_pydict() == {"a": [1234], "b": [0.5]}
