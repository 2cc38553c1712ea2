"""Time a study through the client, beside what an analyst would run instead.

Tacit's times run from the call to the finished DataFrame, on a new server. Each run has a seed or
a CLR of its own, so none is answered by a stored result. Both sides are warm, and times are
medians. Run it on an idle machine: on a busy one, scikit-learn's threads slow each other a
hundredfold.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import tacit
from benchmarks import peers, samples
from benchmarks.harness import Row, Timing, compared, once, report, timed, while_cheap
from benchmarks.samples import Case, picture, warm_lab

SEEDS = range(3)
FORMATS: dict[str, tuple[Callable[..., object], Callable[[Path], Any]]] = {
    "csv": (partial(pd.DataFrame.to_csv, index=False), pd.read_csv),
    "parquet": (pd.DataFrame.to_parquet, pd.read_parquet),
    "jsonl": (
        partial(pd.DataFrame.to_json, orient="records", lines=True),
        partial(pd.read_json, lines=True),
    ),
    "xlsx": (
        partial(pd.DataFrame.to_excel, index=False),
        partial(pd.read_excel, engine="calamine"),
    ),
}


def pictures() -> Iterator[Row]:
    """The peer is supervised umap-learn on the pixels, in its fastest configuration. A move ends
    at CLR 30%. A first picture, at CLR 0, also prepares the features and fits the network."""
    peers.umap(*samples.mnist(5_000).problem())  # Compiles it, approximate search included.
    with warm_lab() as lab:
        for case in map(samples.mnist, (2_200, 10_000, 70_000)):
            case.split(study := case.study(lab.upload_table(case.source)))
            first = timed(partial(picture, study, 0), SEEDS)
            move = timed(partial(picture, study, seed=SEEDS[-1]), (0.1, 0.5, 0.3))
            peer = timed(lambda each: peers.umap(*each), while_cheap(case.problem()))
            for name, ours in (("First picture", first), ("Move", move)):
                scores = (case.trustworthiness(each.last) for each in (ours, peer))
                yield (
                    {"Table": case.name, "Step": name}
                    | compared(ours, peer, "umap-learn")
                    | {"Trustworthiness": " / ".join(scores)}
                )


def explanations() -> Iterator[Row]:
    """One class against the rest. The peer is scikit-learn's default boosting, with shap."""
    peers.explain(pd.DataFrame({"x": range(99)}), np.arange(99) < 50)
    with warm_lab() as lab:
        for case in samples.covid(), samples.customers(), samples.mnist(10_000):
            study = case.study(table := lab.upload_table(case.source))
            chosen = case.split(study)[-1].name
            # An explanation takes its view's seed.
            views = [study.project(seed=seed, method="pca") for seed in range(9)]
            in_a = views[0].frame().label == chosen
            ours = timed(partial(tacit.View.explain, rows_a=in_a.index[in_a]), views)
            features = table.frame().loc[in_a.index, study.features]
            peer = timed(partial(peers.explain, in_a=in_a), while_cheap(features))
            shared = set(peer.last[:3]) & set(ours.last.embedding_factors.factor[:3])
            yield {"Table": case.name} | compared(ours, peer) | {"Top three": f"{len(shared)} of 3"}


def uploads() -> Iterator[Row]:
    """A file is sent, read, stored and profiled. The peer is pandas' reader, then `describe`."""
    tables = [
        (1_000, 10, ["csv", "xlsx"]),
        (20_000, 20, ["jsonl", "xlsx"]),
        (200_000, 50, ["csv", "parquet"]),
        (200, 5_000, ["csv"]),
    ]
    with warm_lab() as lab, TemporaryDirectory() as folder:
        for rows, features, endings in tables:
            frame = samples.shifted_digits(rows, features).frame()
            for ending in endings:
                write, read = FORMATS[ending]
                write(frame, path := Path(folder, f"table.{ending}"))
                ours = timed(lab.upload_table, while_cheap(path))
                peer = timed(partial(_described, read), while_cheap(path))
                yield {"Table": f"{rows:,} × {features:,}", "Format": ending} | compared(ours, peer)


def steps() -> Iterator[Row]:
    """The other steps, each once, beside the few lines of pandas or scikit-learn in
    `benchmarks/peers.py`. Those run in the caller's process, and store nothing."""
    with warm_lab() as lab, TemporaryDirectory() as folder:
        list(_steps(lab, samples.shifted_digits(500), Path(folder)))
        for case in samples.customers(), samples.shifted_digits(50_000):
            for step, peer, ours, theirs in _steps(lab, case, Path(folder)):
                yield {"Table": case.name, "Step": step, "Beside": peer} | compared(ours, theirs)


def _steps(lab: tacit.Lab, case: Case, folder: Path) -> Iterator[tuple[str, str, Timing, Timing]]:
    study = case.study(table := lab.upload_table(case.source))
    frame = table.frame().dropna(subset=case.attributes[0])
    features, attribute = frame[study.features], frame[case.attributes[0]]

    ours = once(study.suggest_splits)
    yield (
        "Suggest splits",
        "a stump each",
        ours,
        once(peers.best_cuts, features, frame[case.attributes]),
    )
    ours = once(study.split, case.attributes[0], groups=2)
    yield "Bin and group", "`cut`, `KMeans`", ours, once(peers.group_bins, features, attribute)
    ours = once(ours.last[0].delete)
    yield "Delete a class", "a mask", ours, once(lambda: frame[attribute > attribute.median()])

    case.split(study := case.study(table))
    view = study.project(0.3)
    points = view.frame()
    labels, layout = points.label.astype(str).to_numpy(), points[["x", "y"]]
    points.to_parquet(saved := folder / "picture.parquet")
    ours = once(lambda: lab.study(study.id).project(0.3).frame())
    yield "Open, with its picture", "`read_parquet`", ours, once(pd.read_parquet, saved)
    ours = once(lambda: view.evidence)
    yield "Evidence", "a permuted vote", ours, once(peers.evidence, features, labels)
    yield "Clusters", "`HDBSCAN`", once(view.clusters), once(peers.clusters, layout)
    ours = once(study.counterexamples)
    yield "Counterexamples", "a held-out vote", ours, once(peers.counterexamples, features, labels)
    ours = once(study.project(0.3, seed=1).trust)
    yield "Trust", "`NearestNeighbors`", ours, once(peers.trust, features, layout)
    ours = once(view.export, path := folder / "rows.csv")
    yield "Export", "`to_csv`", ours, once(frame.join(points).to_csv, path)


def _described(read: Callable[[Path], pd.DataFrame], path: Path) -> pd.DataFrame:
    return read(path).describe()


if __name__ == "__main__":
    report(pictures, explanations, uploads, steps)
