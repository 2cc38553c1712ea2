import numpy as np
import pytest

from tacit_engine.explain.distribution import distribution
from tests.people import people_arrow, people_frame

A, B = np.arange(100), np.arange(150, 300)


def test_a_histogram_matches_numpys_and_ends_with_the_missing():
    found = distribution(people_arrow(), "income", A, B)
    assert found.labels[-1] == "missing"
    for counts, rows in ((found.a, A), (found.b, B)):
        income = people_frame().income[rows]
        expected, _ = np.histogram(income.dropna(), [-np.inf, *found.edges, np.inf])
        assert counts == (*expected, income.isna().sum())


@pytest.mark.parametrize("name", ["town", "kids"])
def test_levels_match_pandas(name):
    found = distribution(people_arrow(), name, A, B)
    expected = people_frame()[name][B].astype(str).value_counts().to_dict()
    assert dict(zip(found.labels, found.b, strict=True)) == expected
    assert found.edges is None


def test_rare_levels_share_the_last_bar():
    found = distribution(people_arrow(), "name", A, B)
    assert (len(found.labels), found.labels[-1]) == (17, "other")
    assert (sum(found.a), sum(found.b)) == (100, 150)
