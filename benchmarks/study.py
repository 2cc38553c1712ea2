"""Time a study through the client, beside what a user would run instead, and print Markdown.

    TACIT_DATA=/path/to/data python -m benchmarks.study [--parts pictures] [--rows 2200]

Tacit's times run from the call to the finished DataFrame, on a new server. Each run has a seed or
a CLR of its own, so none is answered by a stored result. Both sides are warm, and times are
medians. The peer for pictures is supervised umap-learn on the pixels, in its fastest configuration.
The peer for explanations is scikit-learn's default boosting with shap's `TreeExplainer`.
Run it on an idle machine: on a busy one, the boosting's threads slow each other a hundredfold.

Trustworthiness is against the pixels, at 15 neighbours, among at most 2,200 of the rows. Peak
memory is the largest resident size of any worker so far, mapped tables included, and needs Linux.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
import psutil
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.manifold import trustworthiness

import tacit
from benchmarks.harness import print_table

Item = TypeVar("Item")

FASTEST_UMAP = {"compatibility_layout": False, "optimizer": "adam", "init": "recursive"}
SCORED_ROWS = 2_200
CLRS = (0.1, 0.5, 0.3)
PEER_SECONDS = 8
"""A peer is run again, up to three times in all, until it has taken this long."""


class Case(NamedTuple):
    source: Path | pd.DataFrame
    features: str
    """A regular expression."""
    attributes: list[str]
    """The first one is split, and its last class is explained."""
    edges: list[float] | None = None


class Timing(NamedTuple):
    seconds: float
    last: Any


def main() -> None:
    parts = {"pictures": pictures, "explanations": explanations, "steps": steps, "start": start}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--rows", nargs="+", type=int, default=[2_200, 10_000, 70_000])
    options = parser.parse_args()
    if not os.environ.get("TACIT_DATA"):
        parser.error("set TACIT_DATA to the folder of data sets")
    for name in options.parts:
        print(f"### {name.capitalize()}\n", flush=True)
        print_table(list(parts[name](Path(os.environ["TACIT_DATA"], "tables"), options.rows)))


def pictures(data: Path, sizes: list[int]) -> Iterator[dict[str, str]]:
    supervised_umap(mnist(data, 5_000).source)  # Compiles it, approximate search included.
    with warm_lab(data) as lab:
        for rows in sorted(sizes):
            case = mnist(data, rows)
            study = study_of(lab.upload_table(case.source), case)
            split(study, case)
            first = timed(partial(picture, study, 0), seeds := range(3))
            move = timed(partial(picture, study, seed=seeds[-1]), CLRS)
            peer = timed(supervised_umap, while_cheap(case.source))
            for name, ours in (("First picture", first), (f"Move (to {CLRS[-1]:.0%})", move)):
                yield (
                    {"MNIST rows": f"{rows:,}", "Step": name}
                    | compared("umap-learn", peer, ours)
                    | {
                        "Trustworthiness, umap-learn": trusted(case.source, peer.last),
                        "Trustworthiness, Tacit": trusted(case.source, ours.last),
                        "Peak worker memory, GB": f"{peak_bytes() / 1e9:.2f}",
                    }
                )


def explanations(data: Path, sizes: list[int]) -> Iterator[dict[str, str]]:
    boosted_shap((pd.DataFrame({"x": range(99)}), np.arange(99) < 50))
    with warm_lab(data) as lab:
        for name, case in cases(data, min(max(sizes), 10_000)).items():
            study = study_of(table := lab.upload_table(case.source), case)
            chosen = split(study, case)[-1].name
            # An explanation takes its view's seed.
            views = [study.project(seed=seed, method="pca") for seed in range(9)]
            in_a = views[0].frame().label == chosen
            ours = timed(partial(tacit.View.explain, rows_a=in_a.index[in_a]), views)
            features = table.frame().loc[in_a.index, study.features]
            peer = timed(boosted_shap, while_cheap((features, in_a)))
            shared = set(peer.last[:3]) & set(ours.last.embedding_factors.factor[:3])
            yield (
                {"Table": name, "Against the rest": chosen}
                | compared("Boosting and SHAP", peer, ours)
                | {"Top three in common": str(len(shared))}
            )


def steps(data: Path, sizes: list[int]) -> Iterator[dict[str, str]]:
    with warm_lab(data) as lab:
        for name, case in cases(data, max(sizes)).items():
            upload = timed(lab.upload_table, [case.source])
            cut = timed(partial(split, case=case), [study_of(upload.last, case) for _ in range(3)])
            study = lab.studies()[0]
            views = [study.project(seed=seed, method="pca") for seed in range(3)]
            evidence = timed(lambda view: view.evidence, views)
            timings = {"Upload": upload, "Split": cut, "Evidence": evidence}
            yield {"Table": name} | {f"{k}, s": f"{v.seconds:.3f}" for k, v in timings.items()}


def start(data: Path, _: list[int]) -> Iterator[dict[str, str]]:
    with TemporaryDirectory() as home:
        opening = timed(tacit.local, [home])
        timings = {"`tacit.local`": opening, "`close`": timed(tacit.Lab.close, [opening.last])}
    run = partial(subprocess.run, check=True, capture_output=True)
    for name in ("inspect", "embed"):
        command = [Path(sys.executable).with_name("tacit"), name, data / "marketing_campaign.csv"]
        timings[f"`tacit {name}`, customers"] = timed(run, [command] * 2)
    return ({"Step": name, "Seconds": f"{each.seconds:.2f}"} for name, each in timings.items())


def cases(data: Path, mnist_rows: int) -> dict[str, Case]:
    return {
        "Customers": Case(
            data / "marketing_campaign.csv",
            "Mnt|Num(?!Catalog)",
            ["Income", "Kidhome", "Education", "Year_Birth"],
            [51_381.5],
        ),
        "Covid": covid(data),
        f"MNIST, {mnist_rows:,} rows": mnist(data, mnist_rows),
    }


def covid(data: Path) -> Case:
    return Case(data / "covid.csv", "per_million", ["continent", "median_age", "gdp_per_capita"])


def mnist(data: Path, rows: int) -> Case:
    with np.load(data / "mnist.npz") as file:
        images, digits = (np.concatenate([file[f"{v}_train"], file[f"{v}_test"]]) for v in "xy")
    pixels = pd.DataFrame(images[:rows].reshape(rows, -1)).add_prefix("pixel")
    return Case(pixels.assign(digit=digits[:rows]), "pixel", ["digit"])


@contextmanager
def warm_lab(data: Path) -> Iterator[tacit.Lab]:
    """A new server whose workers have each done a job, with a seed that is not used again."""
    with TemporaryDirectory() as home, tacit.local(home) as lab:
        case = covid(data)
        study = study_of(lab.upload_table(case.source), case)
        study.split("continent", groups=2)
        view = study.project(0.5, seed=99)
        view.explain(view.frame().index[:50])
        assert view.evidence.splits
        yield lab


def study_of(table: tacit.Table, case: Case) -> tacit.Study:
    return table.study(filter(re.compile(case.features).match, table.columns), case.attributes)


def split(study: tacit.Study, case: Case) -> list[tacit.Node]:
    return study.split(case.attributes[0], edges=case.edges)


def picture(study: tacit.Study, clr: float, seed: int) -> pd.DataFrame:
    return study.project(clr, seed).frame()[["x", "y"]]


def supervised_umap(frame: Any) -> Any:
    umap = import_module("umap")  # Slow to import.
    return umap.UMAP(**FASTEST_UMAP).fit(pixels_of(frame), frame.digit.to_numpy()).embedding_


def boosted_shap(problem: tuple[pd.DataFrame, Any]) -> list[str]:
    """The features, most important first."""
    from shap import TreeExplainer

    values, in_a = map(np.asarray, problem)
    model = HistGradientBoostingClassifier().fit(values, in_a)
    shap = TreeExplainer(model).shap_values(values, check_additivity=False)
    return list(problem[0].columns[np.argsort(-np.abs(shap).mean(axis=0))])


def pixels_of(frame: Any) -> Any:
    return np.ascontiguousarray(frame.drop(columns="digit"), np.float32)


def trusted(frame: Any, layout: Any) -> str:
    some = slice(SCORED_ROWS)
    return (
        f"{trustworthiness(pixels_of(frame[some]), np.asarray(layout)[some], n_neighbors=15):.3f}"
    )


def peak_bytes() -> int:
    family = psutil.Process().children(recursive=True)
    workers = [each for each in family if "tacit_worker.child" in each.cmdline()]
    status = "".join(Path(f"/proc/{each.pid}/status").read_text() for each in workers)
    return max(map(int, re.findall(r"VmHWM:\s*(\d+) kB", status))) * 1024


def timed(work: Callable[[Item], object], items: Iterable[Item]) -> Timing:
    # The other side's threads spin for a while after their last task.
    time.sleep(0.3)
    seconds, result = [], None
    for item in items:
        began = time.perf_counter()
        result = work(item)
        seconds.append(time.perf_counter() - began)
    return Timing(median(seconds), result)


def while_cheap(item: Item) -> Iterator[Item]:
    deadline = time.perf_counter() + PEER_SECONDS
    return (item for _ in range(3) if time.perf_counter() < deadline)


def compared(peer: str, theirs: Timing, ours: Timing) -> dict[str, str]:
    return {
        f"{peer}, s": f"{theirs.seconds:.3f}",
        "Tacit, s": f"{ours.seconds:.3f}",
        "Speed-up": f"{theirs.seconds / ours.seconds:.1f}×",
    }


if __name__ == "__main__":
    main()
