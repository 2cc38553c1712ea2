"""Time word2vec, a sweep and UMAP on a GPU, each beside its peer, and print Markdown.

    TACIT_DATA=/path/to/data python -m benchmarks.gpu [--parts word2vec sweep umap]

It calls the engine, so times leave out the job queue and HTTP. All sides are warm. For a host that
has neither the data nor a package index, see `benchmarks.bundle`.

word2vec: the default settings on IMDB, with gensim and Tacit's CPU trainer on every core. Speeds
count every token, and Tacit's times include its tables and its transfers.

sweep: models drawn from the usual values of six hyperparameters, trained several at once, each
with f_T, f_A, WordSim-353, analogies and its health. Fewer than 374 are extrapolated.

umap: MNIST, continued past 70,000 rows by shifted copies of its images. TorchDR gets the network's
embedding at CLR 0, 15 neighbours and its other defaults, on each backend that works here. Tacit's
time includes making that embedding. Trustworthiness is against it, among at most 10,000 rows.
"""

import argparse
import os
import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from sklearn.manifold import trustworthiness
from threadpoolctl import threadpool_limits

from benchmarks import word2vec
from benchmarks.harness import print_table
from benchmarks.word2vec import Run, timed
from tacit_engine.arrays import Codes, Floats
from tacit_engine.devices import CPU, Device
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection import warmup as projection_warmup
from tacit_engine.projection.kernels import THREADS
from tacit_engine.projection.projector import Projector
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.files.labels import read_labels
from tacit_engine.words.files.word_tests import read_word_test
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.scoring.health import health
from tacit_engine.words.scoring.metrics import Context, measure
from tacit_engine.words.scoring.torch_products import TorchProducts
from tacit_engine.words.scoring.triples import score_triples, triples_of
from tacit_engine.words.training import warmup as training_warmup
from tacit_engine.words.training.trainer import train

SWEEP_MODELS = 374
SWEPT = ("architecture", "size", "window", "alpha", "negative", "sample")
SCORED_ROWS = 10_000
CLRS = (0.1, 0.5, 0.3)
Row = dict[str, str]


@dataclass(frozen=True)
class Setting:
    data: Path
    gpu: Device
    reviews: int | None
    models: int
    rows: tuple[int, ...]

    @cached_property
    def corpus(self) -> Corpus:
        whole = word2vec.load("IMDB", self.data)
        return word2vec.sliced(whole, self.reviews) if self.reviews else whole


def main() -> None:
    parts = {"word2vec": trainings, "sweep": sweep, "umap": pictures}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--device", default="cuda:0", help="cpu:0 with TRITON_INTERPRET=1: no GPU")
    parser.add_argument("--reviews", type=int, help="instead of all of IMDB")
    parser.add_argument("--models", type=int, default=40)
    parser.add_argument("--rows", nargs="+", type=int, default=[70_000, 1_000_000])
    options = parser.parse_args()
    if not os.environ.get("TACIT_DATA"):
        parser.error("set TACIT_DATA to the folder of data sets")
    data, gpu = Path(os.environ["TACIT_DATA"]), Device(options.device, triton=True)
    setting = Setting(data, gpu, options.reviews, options.models, tuple(options.rows))
    for name in options.parts:
        print(f"### {name}, on {gpu.label} and {THREADS} cores\n", flush=True)
        for table in parts[name](setting):
            print_table(table)


def trainings(setting: Setting) -> Iterator[list[Row]]:
    for device in CPU, setting.gpu:
        training_warmup.warm_up(device)
    for architecture in "skipgram", "cbow":
        yield list(compare_trainers(setting, Hyperparameters(architecture=architecture)))


def compare_trainers(setting: Setting, hyper: Hyperparameters) -> Iterator[Row]:
    corpus = setting.corpus

    def on(device: Device) -> Run:
        return timed(lambda: train(corpus, hyper, threads=THREADS, device=device).vectors.matrix)

    runs = {
        "gensim": by_gensim(setting, hyper),
        "Tacit, CPU": on(CPU),
        "Tacit, GPU": on(setting.gpu),
    }
    for name, run in runs.items():
        scores = word2vec.scores(run.matrix, corpus, setting.data)
        yield {
            hyper.architecture: name,
            "Seconds": f"{run.seconds:.2f}",
            "M words/s": f"{len(corpus.tokens) * hyper.epochs / run.seconds / 1e6:.1f}",
            "Speed-up": f"{runs['gensim'].seconds / run.seconds:.1f}×",
        } | {name: f"{score:.3f}" for name, score in scores.items()}


@cache
def by_gensim(setting: Setting, hyper: Hyperparameters) -> Run:
    with TemporaryDirectory() as folder:
        text = word2vec.write_text(setting.corpus, Path(folder, "corpus.txt"))
        return word2vec.run_gensim(setting.corpus, text, hyper, THREADS)


def sweep(setting: Setting) -> Iterator[list[Row]]:
    words, corpus = setting.data / "words", setting.corpus
    sets = "wordsim353.tsv", "questions-words.txt"
    tests = {name: read_word_test((words / name).read_bytes()) for name in sets}
    context = Context(corpus, tests).using(TorchProducts(setting.gpu))
    triples = triples_of(read_labels((words / "triples_train.tsv").read_bytes()), held_out=False)

    def trial(values: tuple[Any, ...]) -> str:
        hyper = Hyperparameters(**dict(zip(SWEPT, values, strict=True)))
        training = train(corpus, hyper, device=setting.gpu)
        measure(training.vectors, context)
        score_triples([training.vectors], triples)
        return health(training.vectors, training.diverged)

    declared = Hyperparameters.model_json_schema()["properties"]
    grid = list(product(*(declared[name]["usual"] for name in SWEPT)))
    first, *timed_trials = random.Random(0).sample(grid, 1 + setting.models)
    training_warmup.warm_up(setting.gpu)
    trial(first)
    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        began = time.perf_counter()
        healths = Counter(pool.map(trial, timed_trials))
        seconds = time.perf_counter() - began
    peer = by_gensim(setting, Hyperparameters()).seconds
    yield [
        {
            "Models": ", ".join(f"{count} {name}" for name, count in healths.items()),
            "Seconds": f"{seconds:.1f}",
            f"For {SWEEP_MODELS}": f"{seconds / setting.models * SWEEP_MODELS:.0f}",
            f"gensim's default model × {SWEEP_MODELS}, unscored": f"{peer * SWEEP_MODELS:.0f}",
        }
    ]


def pictures(setting: Setting) -> Iterator[list[Row]]:
    devices = {"CPU": CPU, "GPU": replace(setting.gpu, triton=False), "Triton": setting.gpu}
    for rows in setting.rows:
        features, labels = digits(setting.data, rows)
        networks = {name: KnowledgeNetwork.fit(features, device=on) for name, on in devices.items()}
        embedding = networks["CPU"].embed(labels, 0)
        ours = {f"Tacit, {name}": by_tacit(each, labels) for name, each in networks.items()}
        theirs = dict(by_torchdr(embedding, setting.gpu))
        fastest = min((run.seconds for run, _ in theirs.values()), default=np.nan)
        some = np.random.default_rng(0).permutation(rows)[:SCORED_ROWS]
        table = []
        for name, (run, move) in (theirs | ours).items():
            trust = trustworthiness(embedding[some], run.matrix[some], n_neighbors=15)
            table.append(
                {
                    f"{rows:,} rows": name,
                    "UMAP, s": f"{run.seconds:.3f}",
                    "Speed-up": f"{fastest / run.seconds:.1f}×",
                    "Trustworthiness": f"{trust:.3f}",
                    "Move, s": move,
                }
            )
        yield table


def digits(data: Path, rows: int) -> tuple[Floats, Codes]:
    with np.load(data / "tables" / "mnist.npz") as file:
        images, labels = (np.concatenate([file[f"{v}_train"], file[f"{v}_test"]]) for v in "xy")
    shifts = sorted(product(range(-2, 3), repeat=2), key=np.linalg.norm)[: -(-rows // len(images))]
    copies = np.concatenate([np.roll(images[:rows], shift, axis=(1, 2)) for shift in shifts])[:rows]
    features = np.asfortranarray(copies.reshape(rows, -1)).astype(np.float32)
    return features, np.resize(labels, rows).astype(np.int32)


def by_tacit(network: KnowledgeNetwork, labels: Codes) -> tuple[Run, str]:
    """The picture at CLR 0, and the median time of a move."""
    projection_warmup.warm_up(network.device)
    Projector(network, "umap", seed=1).project(labels, 0)
    projector = Projector(network, "umap", seed=0)
    first, *moves = (timed(partial(projector.project, labels, clr)) for clr in (0, *CLRS))
    return first, f"{np.median([move.seconds for move in moves]):.3f}"


def by_torchdr(embedding: Floats, gpu: Device) -> Iterator[tuple[str, tuple[Run, str]]]:
    """Each backend has a process of its own, since it may crash or fill the card."""
    for backend in "faiss", "keops", None:
        name = f"TorchDR, {backend or 'torch'}"
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            running = process.submit(run_torchdr, embedding, gpu.name, backend)
            if error := running.exception():
                print(f"{name} failed: {str(error).strip()[:200]!r}\n", flush=True)
            else:
                yield name, (running.result(), "")


def run_torchdr(embedding: Floats, device: str, backend: str | None) -> Run:
    from torchdr import UMAP

    def fit(points: Floats) -> Any:
        return UMAP(n_neighbors=15, device=device, backend=backend).fit_transform(points)

    fit(embedding[:SCORED_ROWS])
    return timed(partial(fit, embedding))


if __name__ == "__main__":
    main()
