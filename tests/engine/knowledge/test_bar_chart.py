import numpy as np
import pyarrow as pa

from tacit_engine.knowledge.bar_chart import SplitPlan, bar_chart
from tacit_engine.knowledge.binning import Binning
from tests.people import people_arrow, people_frame


def chart(columns, attribute, **plan):
    table = pa.table(columns)
    plan = SplitPlan(attribute=attribute, **plan)
    return bar_chart(table, np.arange(len(table)), plan, table.column_names)


def test_bars_count_only_the_given_rows():
    found = bar_chart(people_arrow(), np.arange(100), SplitPlan(attribute="town"), [])
    counts = people_frame().town[:100].value_counts().to_dict()
    assert dict(zip(found.labels, found.counts, strict=True)) == counts | {"other": 0, "missing": 0}
    assert found.classes == ((0,), (1,), (2,))


def test_missing_values_get_a_class_only_on_request():
    columns = {"x": [1, 2, None]}
    assert chart(columns, "x").classes == ((0,), (1,))
    assert chart(columns, "x", missing="class").classes == ((0,), (1,), (3,))
    assert chart({"x": pa.nulls(2, pa.float64())}, "x").classes == ()


def test_k_means_groups_bars_by_the_other_attributes():
    columns = {"town": pa.array(list("abcd")).dictionary_encode(), "age": [20, 70, 21, 72]}
    assert chart(columns, "town", groups=2).classes == ((0, 2), (1, 3))


def test_k_means_makes_as_many_groups_as_asked_of_bars_that_are_alike():
    assert chart({"town": list("abcd")}, "town", groups=2).classes == ((0, 1), (2, 3))
    assert len(chart({"town": list("abcd")}, "town", groups=9).classes) == 4


def test_empty_intervals_join_a_class_unless_they_were_typed():
    columns = {"x": [0.0, 1.0, 9.0, 10.0]}
    assert chart(columns, "x", binning=Binning(method="equal", count=3)).classes == ((0, 1), (2,))
    typed = Binning(method="edges", edges=(7, 3))
    assert chart(columns, "x", binning=typed).classes == ((0,), (1,), (2,))


def test_whole_numbers_are_codes_when_each_is_to_be_a_class():
    assert len(chart({"x": range(30)}, "x").classes) == 30
    assert chart({"x": range(30)}, "x", groups=2).method == "round"
