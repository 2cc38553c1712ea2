"""Put a lab under load on loopback, and print Markdown.

    TACIT_DATA=/path/to/data python -m benchmarks.load [--quick] [--parts users]

It starts its own PostgreSQL (with fsync), Redis, API and workers, and shares the cores with them.

users     50 people each act, think for 1 to 3 s, and act again, for two minutes. They browse a
          study and an experiment, query words, and explain selections that nobody made before.
dispatch  From just before a request is sent until a worker claims its job, which is the last step
          before the handler. The database's clock is this machine's.
slider    A move on MNIST, from the call to the DataFrame: idle, then beside a sweep that fills
          every core, in turns.
scaling   One sweep on IMDB with one batch worker and with two, each pinned to a core. Needs Linux.
"""

import argparse
import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import pandas as pd

import tacit
from benchmarks.harness import print_table
from benchmarks.samples import Case, customers, mnist
from tacit_store.settings import usable_cores
from tacit_store.tables.jobs import Job
from tests.deployments import Embedded, Lab
from tests.lab.servers import Postgres, running
from tests.processes import eventually
from tests.users import add_user

Rows = Iterator[dict[str, str]]

WORDS = ("good", "bad", "film", "actor", "story", "music", "funny", "boring", "war", "love")
THINKING_SECONDS = (1, 3)


@dataclass(frozen=True)
class Scale:
    data: Path
    users: int = 50
    seconds: float = 120
    requests: int = 200
    rows: int = 10_000
    moves: int = 30
    reviews: int = 10_000
    trials: int = 16


def main() -> None:
    parts = {part.__name__: part for part in (users, dispatch, slider, scaling)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--quick", action="store_true", help="a check of the script, not a result")
    options = parser.parse_args()
    if not os.environ.get("TACIT_DATA"):
        parser.error("set TACIT_DATA to the folder of data sets")
    data = Path(os.environ["TACIT_DATA"])
    quick = Scale(data, seconds=10, requests=20, rows=2_200, moves=9, reviews=1_000, trials=4)
    for name in options.parts:
        print(f"### {name.capitalize()}, on {usable_cores()} cores\n", flush=True)
        print_table(list(parts[name](quick if options.quick else Scale(data))))


def users(scale: Scale) -> Rows:
    with new_lab() as deployment, deployment.connect() as lab:
        deployment.add_worker(warm=True)
        experiment = experiment_on(lab, scale)
        models = experiment.sweep({"window": [2, 5], "negative": [3, 5]}, fixed={"epochs": 1})
        study = split_study(lab, customers())
        view = study.project(0.3)
        view.explain(rows := view.frame().index.tolist()[:500])
        place = Place(
            lab.project_id, study.id, view.id, rows, experiment.id, [m.id for m in models]
        )
        clients = [
            deployment.http(add_user(deployment, lab.project_id, "viewer"))
            for _ in range(scale.users)
        ]
        settle(deployment)
        until = time.monotonic() + scale.seconds
        with ThreadPoolExecutor(scale.users) as people:
            visits = list(people.map(partial(visit, place, until), clients, range(scale.users)))
    taken = defaultdict(list)
    for action, seconds in (each for own in visits for each in own):
        taken[action].append(seconds)
        taken["Everything"].append(seconds)
    for action, all_seconds in sorted(taken.items()):
        done = [seconds for seconds in all_seconds if seconds is not None]
        errors = len(all_seconds) - len(done)
        yield {"Action": action, "Count": f"{len(done):,}", "Errors": str(errors)} | spread(done)


@dataclass(frozen=True)
class Place:
    """What the users look at."""

    project: str
    study: str
    view: str
    rows: list[int]
    experiment: str
    models: list[str]


def visit(
    place: Place, until: float, http: httpx.Client, seed: int
) -> list[tuple[str, float | None]]:
    """Each action with its seconds, or with None if it failed."""
    chance = random.Random(seed)

    def get(*paths: str, **query: Any) -> None:
        for path in paths:
            http.get(path, params=query).raise_for_status()

    def heatmap() -> None:
        body = {"query": chance.choice(WORDS), "active": chance.choice(place.models)}
        http.post(f"/experiments/{place.experiment}/heatmap", json=body).raise_for_status()

    def neighbours() -> None:
        get(f"/models/{chance.choice(place.models)}/neighbours", query=chance.choice(WORDS))

    def explain() -> None:
        body = {"rows_a": chance.sample(place.rows, 200)}
        finish(http, http.post(f"/views/{place.view}/explanations", json=body))

    home, study = f"/projects/{place.project}", f"/studies/{place.study}"
    actions: dict[str, Callable[[], None]] = {
        "Open the project": partial(get, "/projects", f"{home}/studies", f"{home}/experiments"),
        "Open a study": partial(get, study, f"{study}/pies", f"/views/{place.view}/points"),
        "Open an experiment": partial(get, f"/experiments/{place.experiment}"),
        "Query a heatmap": heatmap,
        "Query neighbours": neighbours,
        "Explain a selection": explain,
    }
    taken: list[tuple[str, float | None]] = []
    with http:
        time.sleep(chance.uniform(0, THINKING_SECONDS[-1]))
        while time.monotonic() < until:
            name = chance.choice(list(actions))
            try:
                taken.append((name, seconds_of(actions[name])))
            except (httpx.HTTPError, tacit.TacitError):
                taken.append((name, None))
            time.sleep(chance.uniform(*THINKING_SECONDS))
    return taken


def dispatch(scale: Scale) -> Rows:
    for mode, deployment in both_modes():
        with deployment.connect() as lab, deployment.http() as http:
            study = split_study(lab, customers())
            study.project(0)
            settle(deployment)
            delays = []
            for clr in np.linspace(0.01, 0.99, scale.requests):
                sent = time.time()
                job_id = finish(http, http.post(f"/studies/{study.id}/views", json={"clr": clr}))
                with deployment.store.transaction() as db:
                    delays.append(db.get_one(Job, job_id).started_at - sent)
        yield {"Mode": mode} | spread(delays)


def slider(scale: Scale) -> Rows:
    for mode, deployment in both_modes():
        with deployment.connect() as lab:
            study = split_study(lab, mnist(scale.rows))
            study.project(0)
            experiment = experiment_on(lab, scale)
            settle(deployment)
            idle, beside = [], []
            # Neighbouring CLRs cost the same, and no two are equal.
            for turn in np.linspace(0.1, 0.9, scale.moves).reshape(3, -1, order="F"):
                idle += [seconds_of(partial(move, study, clr)) for clr in turn]
                with sweeping(deployment, experiment):
                    beside += [seconds_of(partial(move, study, clr + 1e-3)) for clr in turn]
        yield {
            "Mode": mode,
            "Rows": f"{scale.rows:,}",
            "Idle, ms": f"{median(idle) * 1e3:.0f}",
            "Beside a sweep, ms": f"{median(beside) * 1e3:.0f}",
            "Ratio": f"{median(beside) / median(idle):.2f}×",
        }


def scaling(scale: Scale) -> Rows:
    with new_lab() as deployment, deployment.connect() as lab:
        deployment.add_worker("--queues", "interactive")
        seconds = []
        for core in sorted(os.sched_getaffinity(0))[:2]:
            worker = deployment.add_worker("--queues", "batch", "--concurrency", "1", warm=True)
            for thread in (each for process in worker.family() for each in process.threads()):
                os.sched_setaffinity(thread.id, {core})
            experiment = experiment_on(lab, scale)
            settle(deployment)
            experiment.sweep({"seed": [1000, 1001]})
            seconds.append(seconds_of(partial(experiment.sweep, {"seed": [*range(scale.trials)]})))
            yield {
                "Workers": str(len(seconds)),
                f"{scale.trials} trials, s": f"{seconds[-1]:.1f}",
                "Speed-up": f"{seconds[0] / seconds[-1]:.2f}×",
            }


@contextmanager
def new_lab() -> Iterator[Any]:
    """One without workers."""
    with (
        TemporaryDirectory() as folder,
        Path(folder, "log").open("w") as log,
        running(Postgres, fsync=True) as postgres,
        Lab(Path(folder), postgres, log) as deployment,
    ):
        deployment.add_api()
        yield deployment


def both_modes() -> Iterator[tuple[str, Any]]:
    with new_lab() as deployment:
        deployment.add_worker(warm=True)
        yield "Lab", deployment
    with TemporaryDirectory() as home, Embedded(Path(home)) as deployment:
        yield "Embedded", deployment


def settle(deployment: Any) -> None:
    """Wait until the workers have warmed up, or have noticed that their jobs were cancelled."""

    def used() -> float:
        return float(sum(sum(process.cpu_times()[:2]) for process in deployment.processes()))

    before = -1.0
    while (now := used()) - before > 0.02:
        before = now
        time.sleep(0.5)


@contextmanager
def sweeping(deployment: Any, experiment: tacit.Experiment) -> Iterator[None]:
    """Trials end and begin meanwhile, as they do in use."""
    sweep = experiment.sweep({"seed": [*range(1000)]}, fixed={"epochs": 1}, wait=False)
    eventually(lambda: len(sweep.models()) >= usable_cores())
    yield
    sweep.cancel()
    settle(deployment)


def split_study(lab: tacit.Lab, case: Case) -> tacit.Study:
    case.split(study := case.study(lab.upload_table(case.source)))
    return study


def experiment_on(lab: tacit.Lab, scale: Scale) -> tacit.Experiment:
    reviews = pd.read_csv(scale.data / "corpora" / "imdb.csv.gz")
    sample = reviews.sample(scale.reviews, random_state=0)
    return lab.upload_corpus(sample, text="text", label="label", split="split").experiment()


def move(study: tacit.Study, clr: float) -> None:
    study.project(clr).frame()


def finish(http: httpx.Client, accepted: httpx.Response) -> str:
    """Wait for a job, and return its id."""
    job = accepted.raise_for_status().json()
    while job["state"] in ("queued", "running"):
        job = http.get(f"/jobs/{job['id']}", params={"wait": 30}).raise_for_status().json()
    if job["state"] != "succeeded":
        raise tacit.TacitError(f"The job ended as {job['state']}.")
    return str(job["id"])


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def spread(seconds: list[float]) -> dict[str, str]:
    return {f"p{p}, ms": f"{np.percentile(seconds, p) * 1e3:.1f}" for p in (50, 95)}


if __name__ == "__main__":
    main()
