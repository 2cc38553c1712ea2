"""Li and Zhou's training times, on random numbers with random labels."""

from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Row, compared, duration, once, report, timed
from benchmarks.papers.models import autoencode, fitted_network, table_of

ROWS = (1000, 10_000)
FEATURES_AND_WIDTHS = ((50, 32), (2000, 32), (2000, 128))
CLASSES = 10
CLR = 0.3
EPOCHS = 100
RATE = 0.01


def training() -> Iterator[Row]:
    """From a table to its embedding. Tacit's time includes scaling, PCA and the decoder's fit.

    The SAE is handed those principal components free, and trains for the paper's 100 epochs.
    """
    _measure(200, 100, 32)  # Both sides load their libraries.
    for rows in ROWS:
        for features, width in FEATURES_AND_WIDTHS:
            yield _measure(rows, features, width)


def _measure(rows: int, features: int, width: int) -> Row:
    rng = np.random.default_rng(0)
    table = table_of(rng.random((rows, features)))
    labels = rng.integers(CLASSES, size=rows, dtype=np.int32)
    network = fitted_network(table, width, seed=0)
    ours = timed(lambda seed: fitted_network(table, width, seed).embed(labels, CLR), range(3))
    again = timed(lambda clr: network.embed(labels, clr), (0.2, 0.3, 0.4))
    theirs = once(
        autoencode, network.components.T, labels, CLR, width=width, epochs=EPOCHS, rate=RATE, seed=0
    )
    shape = {"Rows": f"{rows:,}", "Features": f"{features:,}", "Width": str(width)}
    return shape | compared(ours, theirs, "SAE") | {"Tacit, another CLR": duration(again.seconds)}


if __name__ == "__main__":
    report(training)
