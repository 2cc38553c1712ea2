"""Time a study's suggestions through the client, and print Markdown.

    python -m benchmarks.suggestions [--rows 2000 100000 1000000]

The table has 10 features, 7 attributes and four planted classes, with 2% of their labels swapped.
Times run from the call to the finished frame, on a warm server. Trust comes after counterexamples,
and reuses their neighbours, as it does when the slider moves.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import tacit
from benchmarks.harness import print_table

FEATURES = [f"x{index}" for index in range(10)]


def planted(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    kind = rng.integers(0, 4, rows)
    frame = pd.DataFrame(rng.normal(size=(rows, 10)) + 8 * np.eye(10)[kind], columns=FEATURES)
    frame["kind"] = (kind + (rng.random(rows) < 0.02)) % 4
    return frame.assign(**{f"luck{index}": rng.random(rows) for index in range(6)})


def timings(lab: tacit.Lab, rows: int) -> dict[str, str]:
    frame = planted(rows)
    study = lab.upload_table(frame).study(FEATURES, frame.columns.drop(FEATURES))
    study.split("kind")
    view = study.project(clr=0.3)
    questions: dict[str, Callable[[], object]] = {
        "Splits": study.suggest_splits,
        "Clusters": view.clusters,
        "Counterexamples": study.counterexamples,
        "Trust": view.trust,
        "Lasso to class": partial(study.draw_class, np.arange(rows // 10)),
    }
    line = {"Rows": f"{rows:,}"}
    for name, ask in questions.items():
        start = time.perf_counter()
        ask()
        line[name] = f"{time.perf_counter() - start:.2f} s"
    return line


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rows", nargs="+", type=int, default=[2_000, 100_000, 1_000_000])
    sizes = parser.parse_args().rows
    with TemporaryDirectory() as home, tacit.local(home, warm=False) as lab:
        timings(lab, 200)
        print_table([timings(lab, rows) for rows in sizes])


if __name__ == "__main__":
    main()
