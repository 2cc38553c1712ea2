"""Each finding of Li and Zhou's three case studies, checked through the client."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

import tacit
from benchmarks.harness import Row, report
from benchmarks.papers import covid_case, customer_case, synthetic_case


def synthetic() -> Iterator[Row]:
    """Four groups whose ranges overlap by known amounts."""
    with TemporaryDirectory() as home, tacit.local(home, warm=False) as lab:
        yield from (finding.row for finding in synthetic_case.findings(lab))


def covid() -> Iterator[Row]:
    """Countries' monthly cases, as the paper has them, and again per million people."""
    with TemporaryDirectory() as home, tacit.local(home, warm=False) as lab:
        both = (covid_case.findings(lab, prefix) for prefix in ("cases", "per_million"))
        for counted, relative in zip(*both, strict=True):
            yield counted.row | {"Per million": f"{relative.verdict}: {relative.measured}"}


def customers() -> Iterator[Row]:
    """Purchases by income, cut at its median, and then by kids."""
    with TemporaryDirectory() as home, tacit.local(home, warm=False) as lab:
        yield from (finding.row for finding in customer_case.findings(lab))


if __name__ == "__main__":
    report(synthetic, covid, customers)
