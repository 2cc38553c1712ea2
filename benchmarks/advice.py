"""Time an experiment's questions through a real server, and print Markdown.

    python -m benchmarks.advice [--models 374] [--words 50000]

A few synthetic models are imported, and their rows copied with other settings and scores, since an
answer's cost does not depend on how the models were trained.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil
from gensim.models import KeyedVectors

import tacit
from benchmarks.harness import print_table
from tacit.launcher.storage import open_store
from tacit.transport import Transport
from tacit_engine.sweeps.config import SweepConfig
from tacit_engine.sweeps.declarations import describe_hyperparameters
from tacit_engine.sweeps.plans import planned
from tacit_engine.words.scoring.outcomes import outcomes_of
from tacit_store import experiments
from tacit_store.tables.experiments import WordModel

IMPORTED, SIZE, TOPICS, ANCHORS, DOCUMENTS, RUNS = 3, 100, 1000, 40, 5000, 5


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--models", type=int, default=374)
    parser.add_argument("--words", type=int, default=50_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, tacit.local(home := Path(folder), warm=False) as lab:
        experiment = imported(lab, home, options.words)
        first, second, *_ = experiment.models()
        copy_models(home, experiment.id, options.models - IMPORTED)

        api, own = Transport(lab.url, lab.token), f"/experiments/{experiment.id}"
        compare = f"/models/{first.id}/differences"
        questions: dict[str, Callable[[], object]] = {
            "The experiment's state": lambda: api.json("GET", own),
            "Differences": lambda: api.json("GET", compare, other=second.id),
            "Differences of all words": lambda: api.json(
                "GET", compare, other=second.id, among=50_000
            ),
            "Pairs to label": lambda: api.json("POST", f"{own}/pair-proposals", {}),
            "Importance": lambda: api.json("POST", f"{own}/importance", {}),
            "Pareto front": lambda: api.json("POST", f"{own}/front", {}),
            "Contenders": lambda: api.json("GET", f"{own}/contenders"),
            "Five more": lambda: api.json("POST", f"{own}/sweep-proposals", {}),
            "A study of 5,000 words": first.study,
        }
        print_table([{"Question": name} | timed(ask) for name, ask in questions.items()])


def imported(lab: tacit.Lab, home: Path, count: int) -> tacit.Experiment:
    words, random = [f"w{number}" for number in range(count)], np.random.default_rng(0)
    corpus = lab.upload_corpus(pd.DataFrame({"text": [" ".join(words)]}), text="text")
    experiment = corpus.experiment()
    for anchor in range(ANCHORS):
        experiment.label(words[anchor], words[anchor + TOPICS], words[anchor + ANCHORS])
    meanings = random.normal(size=(TOPICS, SIZE))[np.arange(count) % TOPICS]
    for _ in range(IMPORTED):
        vectors = KeyedVectors(SIZE)
        vectors.add_vectors(words, meanings + random.normal(0, 0.6, meanings.shape))
        vectors.save_word2vec_format(path := home / "vectors.bin", binary=True)
        experiment.add_model(path)
    return experiment


def copy_models(home: Path, experiment_id: str, count: int) -> None:
    varied = (each for each in describe_hyperparameters() if each.name not in ("retro", "lockf"))
    config = SweepConfig(space={e.name: e.usual for e in varied}, strategy="random", trials=count)
    random = np.random.default_rng(0)
    kept = ("state", "vocabulary_blob", "vectors_blob", "n_words", "size", "health")
    with open_store(home) as store, store.transaction() as db:
        experiment, originals = experiments.lock(db, experiment_id), db.query(WordModel).all()
        for number, hyper in enumerate(planned(config)):
            outcomes = outcomes_of(random.random(DOCUMENTS) < 0.8 + hyper.window / 200)
            experiments.add_model(
                db,
                experiment,
                hyperparameters=hyper.model_dump(),
                metrics={"accuracy": outcomes.mean(), "train_seconds": hyper.window},
                outcomes={"accuracy": outcomes.round(6).tolist()},
                **{name: getattr(originals[number % IMPORTED], name) for name in kept},
            )


def timed(ask: Callable[[], object]) -> dict[str, str]:
    walls, cpus = [], []
    for _ in range(1 + RUNS):
        wall, cpu = time.perf_counter(), server_seconds()
        ask()
        walls.append(time.perf_counter() - wall)
        cpus.append(server_seconds() - cpu)
    return {
        "First (ms)": f"{1000 * walls[0]:.0f}",
        "Median after (ms)": f"{1000 * median(walls[1:]):.0f}",
        "Server CPU (ms)": f"{1000 * median(cpus[1:]):.0f}",
    }


def server_seconds() -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(True)))


if __name__ == "__main__":
    main()
