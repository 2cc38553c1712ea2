"""Run sweeps and queries on IMDB through a real server, beside their peers, and print Markdown.

    TACIT_DATA=/path/to/data python -m benchmarks.experiment [--parts sweep memory] [--reviews N]

sweep    12 trials from upload to metrics, against a gensim and scikit-learn script
memory   the peak memory of a trial's process, and whether its seed gives the same vectors
queries  a new query's heatmap and layout with 40 models, against gensim and scikit-learn
task     a 20-trial Bayesian sweep against the default model, on held-out triples and documents

Each part has a new server, whose workers start inside the timings. Kernels come from Numba's cache.
"""

import argparse
import os
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import pandas as pd
import psutil
from gensim.models import KeyedVectors, Word2Vec
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import TSNE
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tacit
from benchmarks.harness import print_table
from tacit_engine.words.tokeniser import tokenise
from tacit_engine.words.training.warmup import warm_up
from tacit_store.settings import usable_cores

ALL_REVIEWS = 100_000
SWEEP_REVIEWS = 10_000
"""This many keep gensim's sweep near three minutes on two cores."""
GRID: dict[str, list[Any]] = {"alpha": [0.025, 0.05], "size": [50, 100], "window": [2, 5, 10]}
EPOCHS = 3
FORTY = {"window": [1, 2, 3, 4, 5], "seed": [0, 1], "retro": [0, 0.25, 0.5, 0.75]}
SEARCHED = {
    "alpha": {"low": 0.01, "high": 0.2},
    "window": {"low": 2, "high": 10},
    "sample": {"low": 1e-5, "high": 1e-3},
    "retro": {"low": 0, "high": 1},
}
QUERIES = 50
LAYOUTS = 10


@dataclass(frozen=True)
class Setting:
    lab: tacit.Lab
    reviews: Path
    words: Path
    """The folder of triples and word sets."""
    scratch: Path

    def experiment(self) -> tacit.Experiment:
        corpus = self.lab.upload_corpus(self.reviews, text="text", label="label", split="split")
        experiment = corpus.experiment()
        experiment.import_labels(self.words / "triples_train.tsv")
        return experiment

    def exported(self, model: tacit.Model) -> KeyedVectors:
        model.export(path := self.scratch / "vectors.bin")
        return KeyedVectors.load_word2vec_format(path, binary=True)


def sweep(setting: Setting) -> None:
    def ours() -> pd.DataFrame:
        experiment = setting.experiment()
        experiment.add_word_set(setting.words / "wordsim353.tsv")
        experiment.sweep(GRID, fixed={"epochs": EPOCHS})
        return experiment.frame()

    runs = {"Tacit": timed(ours), "gensim and scikit-learn": timed(users_script, setting)}
    slowest = runs["gensim and scikit-learn"][0]
    print_table(
        [
            {
                "12 trials": name,
                "Seconds": f"{seconds:.1f}",
                "Speed-up": f"{slowest / seconds:.1f}×",
            }
            | {f"Mean {m}": f"{frame[m].mean():.3f}" for m in ("triples", "accuracy", "wordsim353")}
            for name, (seconds, frame) in runs.items()
        ]
    )
    print(f"A trial's process peaked at {trial_peak_megabytes():.0f} MB.\n")


def users_script(setting: Setting) -> pd.DataFrame:
    """The same sweep by hand, with the same tokens, in gensim's fastest mode on all cores."""
    frame = pd.read_csv(setting.reviews)
    frame["tokens"] = frame.text.map(tokenise)
    text = setting.scratch / "corpus.txt"
    text.write_text("\n".join(map(" ".join, frame.tokens)), encoding="utf-8")
    train = frame[frame.split == "train"]
    triples = pd.read_csv(setting.words / "triples_train.tsv", sep="\t").to_numpy()
    rows = []
    for alpha, size, window in product(*GRID.values()):
        vectors = Word2Vec(
            corpus_file=str(text),
            sg=1,
            alpha=alpha,
            vector_size=size,
            window=window,
            epochs=EPOCHS,
            workers=usable_cores(),
        ).wv
        index, similarity = vectors.key_to_index, vectors.similarity
        known = [triple for triple in triples if all(word in index for word in triple)]
        means = [
            vectors.vectors[[index[word] for word in tokens if word in index]].mean(axis=0)
            for tokens in train.tokens
        ]
        x, x_scored, y, y_scored = train_test_split(
            means, train.label, test_size=0.2, random_state=0
        )
        classifier = make_pipeline(StandardScaler(), LogisticRegression()).fit(x, y)
        _, spearman, _ = vectors.evaluate_word_pairs(setting.words / "wordsim353.tsv")
        rows.append(
            {
                "triples": fmean(similarity(a, s) - similarity(a, n) for a, s, n in known),
                "accuracy": classifier.score(x_scored, y_scored),
                "wordsim353": spearman.statistic,
            }
        )
    return pd.DataFrame(rows)


def memory(setting: Setting) -> None:
    experiment, rows = setting.experiment(), []
    for size in (100, 300):
        twice = [
            experiment.sweep({"retro": [0, 0.5]}, fixed={"size": size, "epochs": 1}) for _ in "ab"
        ]
        same = np.array_equal(*(setting.exported(models[-1]).vectors for models in twice))
        peak = f"{trial_peak_megabytes():.0f}"
        rows.append({"Size": str(size), "Peak so far, MB": peak, "Same vectors twice": str(same)})
    print_table(rows)


def trial_peak_megabytes() -> float:
    """The most that any single-threaded worker has had resident, mapped files included. Linux."""
    peaks = [
        int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())[0])
        for child in psutil.Process().children(recursive=True)
        if child.environ().get("NUMBA_NUM_THREADS") == "1"
    ]
    return max(peaks) * 1024 / 1e6


def queries(setting: Setting) -> None:
    experiment, lab = setting.experiment(), setting.lab
    models = experiment.sweep(FORTY, fixed={"architecture": "cbow", "epochs": 1, "alpha": 0.1})
    vectors = setting.exported(active := models[0])
    words = vectors.index_to_key[100::20][: QUERIES + 1]
    headers = {"Authorization": f"Bearer {lab.token}"}
    with httpx.Client(base_url=f"{lab.url}/api/v1", headers=headers, trust_env=False) as http:

        def post(route: str, **body: object) -> Any:
            return http.post(route, json=body).raise_for_status().json()

        def heatmap(word: str, k: int) -> float:
            route = f"/experiments/{experiment.id}/heatmap"
            return timed(lambda: post(route, query=word, active=active.id, k=k))[0]

        def ten_searches(word: str, k: int) -> float:
            return timed(lambda: [vectors.most_similar(word, topn=k) for _ in range(10)])[0]

        def layouts(word: str, k: int) -> tuple[float, float]:
            seconds, found = timed(lambda: post(f"/models/{active.id}/layout", query=word, k=k))
            points = vectors[[point["label"] for point in found["points"]]]
            return seconds, timed(TSNE().fit_transform, points)[0]

        rows = []
        for k in (15, 50):
            ours, theirs = ([run(word, k) for word in words] for run in (heatmap, ten_searches))
            rows.append(
                compared(
                    f"Heatmap, k={k}", "10 `most_similar` calls", zip(ours, theirs, strict=True)
                )
            )
        # scikit-learn's default perplexity needs more than 30 points.
        pairs = [layouts(word, 50) for word in words[: LAYOUTS + 1]]
        rows.append(compared("Layout, k=50", "default `TSNE`", pairs))
    print(f"{len(models)} models of {len(vectors):,} words. Medians over new queries.\n")
    print_table(rows)


def compared(request: str, peer: str, pairs: Iterable[tuple[float, float]]) -> dict[str, str]:
    """The first pair of times only warms both sides up."""
    ours, theirs = (1000 * median(times[1:]) for times in zip(*pairs, strict=True))
    return {
        "Request": request,
        "Over HTTP, ms": f"{ours:.1f}",
        "Peer": peer,
        "Peer, ms": f"{theirs:.1f}",
    }


def task(setting: Setting) -> None:
    experiment = setting.experiment()
    experiment.import_labels(setting.words / "triples_test.tsv", held_out=True)
    default = experiment.train(threads=1)
    seconds, models = timed(lambda: experiment.sweep(SEARCHED, strategy="bayes", trials=20))
    best = max((m for m in models if m.health == "ok"), key=lambda model: model.metrics["score"])
    rows = []
    for name, model in {"Default": default, "Best of 20": best}.items():
        final = model.final_evaluation()
        rows.append(
            {"Model": name}
            | {each: str(model.hyperparameters[each]) for each in SEARCHED}
            | {"Tuning score": f"{model.metrics['score']:.3f}"}
            | {f"Final {m}": f"{final[m]:.3f}" for m in ("triples", "accuracy", "score")}
            | {"Held-out triples": final.coverage}
        )
    print_table(rows)
    print(f"The sweep took {seconds:.0f} s.\n")


def timed(work: Callable[..., Any], *arguments: object) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result


PARTS = {part.__name__: part for part in (sweep, memory, queries, task)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--reviews",
        type=int,
        help=f"by default {SWEEP_REVIEWS} for the sweep, and all for the rest",
    )
    options = parser.parse_args()
    if not os.environ.get("TACIT_DATA"):
        parser.error("set TACIT_DATA to the folder of data sets")
    data = Path(os.environ["TACIT_DATA"])
    warm_up()
    for name in options.parts:
        count = options.reviews or (SWEEP_REVIEWS if name == "sweep" else ALL_REVIEWS)
        print(f"### {name.capitalize()}: {count:,} reviews, {usable_cores()} cores\n", flush=True)
        with TemporaryDirectory() as folder, tacit.local(Path(folder, "home"), warm=False) as lab:
            reviews = data / "corpora" / "imdb.csv.gz"
            if count < ALL_REVIEWS:
                sample = pd.read_csv(reviews).sample(count, random_state=0)
                sample.to_csv(reviews := Path(folder, "reviews.csv"), index=False)
            PARTS[name](Setting(lab, reviews, data / "words", Path(folder)))


if __name__ == "__main__":
    main()
