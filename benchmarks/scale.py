"""Take studies of growing size from upload to explanation, through the client.

The rows are MNIST's digits, shifted by up to two pixels and measured along random directions. Each
size has a new, warm server. Peak memory is that of its largest process, mapped files included.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.csv

from benchmarks import peers, samples
from benchmarks.harness import Row, Timing, compared, duration, once, peak_gigabytes, report
from benchmarks.samples import picture, warm_lab


def growth() -> Iterator[Row]:
    """Each table has ten times the rows or the columns of the one before it."""
    series = [
        [(10_000, 50), (100_000, 50), (1_000_000, 50)],
        [(5_000, 50), (5_000, 500), (5_000, 5_000)],
    ]
    for shapes in series:
        before: dict[str, Timing] = {}
        for shape in shapes:
            timings, peak = _study(case := samples.shifted_digits(*shape))
            line = {name: duration(timing.seconds) for name, timing in timings.items()}
            for name, earlier in before.items():
                line[name] += f" ({timings[name].seconds / earlier.seconds:.1f}×)"
            yield {"Table": case.name} | line | {"Peak": f"{peak:.2f} GB"}
            before = timings


def million() -> Iterator[Row]:
    """Pictures of a million rows, beside umap-learn's fastest configuration: unsupervised for the
    first picture, and supervised for a move to CLR 30%. It takes about ten minutes."""
    peers.umap(*samples.shifted_digits(5_000).problem())
    timings, _ = _study(case := samples.shifted_digits(1_000_000))
    features, labels = case.problem()
    for step, given in ("First picture", None), ("Move", labels):
        ours, peer = timings[step], once(peers.umap, features, given)
        yield (
            {"Step": step}
            | compared(ours, peer, "umap-learn")
            | {
                name: f"{score(ours.last)} / {score(peer.last)}"
                for name, score in [
                    ("Trustworthiness", case.trustworthiness),
                    ("Purity", case.purity),
                ]
            }
        )


def _study(case: samples.Case) -> tuple[dict[str, Timing], float]:
    with warm_lab() as lab, TemporaryDirectory() as folder:
        pyarrow.csv.write_csv(pa.table(case.frame()), path := Path(folder, "table.csv"))
        timings = {"Upload": once(lab.upload_table, path)}
        study = case.study(timings["Upload"].last)
        timings["Split"] = once(case.split, study)
        timings["First picture"] = once(picture, study, 0)
        timings["Move"] = once(picture, study, 0.3)
        view = study.project(0.3)
        timings["Evidence"] = once(lambda: view.evidence)
        timings["Explanation"] = once(view.explain, view.frame().x > 0)
        timings["Suggestions"] = once(lambda: (study.suggest_splits(), view.clusters()))
        timings["Counterexamples"] = once(study.counterexamples)
        timings["Export"] = once(view.export, path)
        return timings, peak_gigabytes()


if __name__ == "__main__":
    report(growth, million)
