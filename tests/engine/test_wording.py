import pytest

from tacit_engine.wording import counted, exact, listed, rounded


@pytest.mark.parametrize(
    ("value", "exactly", "roughly"),
    [
        (1957, "1957", "1957"),
        (51_000, "51k", "51k"),
        (-51_381.7, "-51,381.7", "-51,382"),
        (2_500_000, "2.5M", "2.5M"),
        (0.1 + 0.2, "0.3", "0.3"),
        (-0.012345, "-0.012345", "-0.0123"),
        (-0.0, "0", "0"),
        (1e-9, "1e-09", "1e-09"),
        (1.2345e20, "1.2345e+20", "1.23e+20"),
        (float("inf"), "inf", "inf"),
    ],
)
def test_numbers(value, exactly, roughly):
    assert (exact(value), rounded(value)) == (exactly, roughly)


def test_lists_and_counts():
    lists = [listed(list("abcdef"[:size])) for size in (0, 1, 2, 4, 6)]
    assert lists == ["", "a", "a and b", "a, b, c and d", "a, b, c and 3 more"]
    assert [counted(1, "row"), counted(2240, "class", "classes")] == ["1 row", "2,240 classes"]
