"""Time word2vec, a sweep and UMAP on a GPU, each beside its peer.

It calls the engine, so times leave out the job queue and HTTP. All sides are warm. For a host that
has neither the data nor a package index, see `benchmarks.gpu.bundle`.
"""

import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.manifold import trustworthiness
from threadpoolctl import threadpool_limits

from benchmarks.gpu.peer import by_torchdr
from benchmarks.harness import Row, Timing, compared, data, duration, once, report, timed
from benchmarks.texts import imdb
from benchmarks.word2vec import THREADS, by_gensim, by_tacit, scores
from tacit_engine.arrays import Codes, Floats
from tacit_engine.devices import CPU, Device
from tacit_engine.network.model import KnowledgeNetwork
from tacit_engine.projection import warmup as projection_warmup
from tacit_engine.projection.projector import Projector
from tacit_engine.words.files.labels import read_labels
from tacit_engine.words.files.word_tests import read_word_test
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.scoring.health import health
from tacit_engine.words.scoring.metrics import Context, measure
from tacit_engine.words.scoring.torch_products import TorchProducts
from tacit_engine.words.scoring.triples import score_triples, triples_of
from tacit_engine.words.training import warmup as training_warmup
from tacit_engine.words.training.trainer import train

GPU = Device("cuda:0", triton=True)
TIMED_MODELS, SWEEP_MODELS = 40, 374
SWEPT = ("architecture", "size", "window", "alpha", "negative", "sample")
ROWS = (70_000, 1_000_000)
SCORED_ROWS = 10_000
CLRS = (0.1, 0.5, 0.3)


def word2vec() -> Iterator[Row]:
    """The default settings on IMDB, with gensim and Tacit's CPU trainer on every core. Speeds count
    every token, and Tacit's times include its tables and its transfers."""
    for architecture in "skipgram", "cbow":
        hyper = Hyperparameters(architecture=architecture)
        ours = {device.label: by_tacit(imdb(), hyper, device) for device in (CPU, GPU)}
        for name, run in ({"gensim": peer(hyper)} | ours).items():
            yield {
                "Trainer": f"{architecture}, {name}",
                "Time": duration(run.seconds),
                "M words/s": f"{len(imdb().tokens) * hyper.epochs / run.seconds / 1e6:.1f}",
                "Speed-up": compared(run, peer(hyper))["Speed-up"],
            } | {measure: f"{score:.3f}" for measure, score in scores(run.last, imdb()).items()}


@cache
def peer(hyper: Hyperparameters) -> Timing:
    return by_gensim(imdb(), hyper)


def sweep() -> Iterator[Row]:
    """40 models drawn from the usual values of six hyperparameters, trained several at once, each
    with f_T, f_A, WordSim-353, analogies and its health. The time for 374 is extrapolated."""
    sets = "wordsim353.tsv", "questions-words.txt"
    tests = {name: read_word_test(data(f"words/{name}").read_bytes()) for name in sets}
    context = Context(imdb(), tests).using(TorchProducts(GPU))
    triples = triples_of(read_labels(data("words/triples_train.tsv").read_bytes()), held_out=False)

    def trial(values: tuple[Any, ...]) -> str:
        hyper = Hyperparameters(**dict(zip(SWEPT, values, strict=True)))
        training = train(imdb(), hyper, device=GPU)
        measure(training.vectors, context)
        score_triples([training.vectors], triples)
        return health(training.vectors, training.diverged)

    declared = Hyperparameters.model_json_schema()["properties"]
    grid = list(product(*(declared[name]["usual"] for name in SWEPT)))
    first, *timed_trials = random.Random(0).sample(grid, 1 + TIMED_MODELS)
    training_warmup.warm_up(GPU)
    trial(first)
    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        seconds, healths = once(lambda: Counter(pool.map(trial, timed_trials)))
    unscored = peer(Hyperparameters()).seconds * SWEEP_MODELS
    yield {
        "Models": ", ".join(f"{count} {name}" for name, count in healths.items()),
        "Time": duration(seconds),
        f"For {SWEEP_MODELS}": duration(seconds / TIMED_MODELS * SWEEP_MODELS),
        f"gensim's default model × {SWEEP_MODELS}, unscored": duration(unscored),
    }


def umap() -> Iterator[Row]:
    """MNIST, continued past 70,000 rows by shifted copies of its images. TorchDR gets the network's
    embedding at CLR 0, and runs on each backend that works here. Tacit's time includes making that
    embedding. Trustworthiness is against it, among at most 10,000 rows."""
    devices = {"CPU": CPU, "GPU": replace(GPU, triton=False), "Triton": GPU}
    for rows in ROWS:
        features, labels = digits(rows)
        networks = {name: KnowledgeNetwork.fit(features, device=on) for name, on in devices.items()}
        embedding = networks["CPU"].embed(labels, 0)
        ours = {f"Tacit, {name}": pictures(each, labels) for name, each in networks.items()}
        theirs = {name: (run, "") for name, run in by_torchdr(embedding, GPU.name)}
        fastest = min((run.seconds for run, _ in theirs.values()), default=np.nan)
        some = np.random.default_rng(0).permutation(rows)[:SCORED_ROWS]
        for name, (run, move) in (theirs | ours).items():
            trust = trustworthiness(embedding[some], run.last[some], n_neighbors=15)
            yield {
                "Rows": f"{rows:,}",
                "By": name,
                "UMAP": duration(run.seconds),
                "Speed-up": f"{fastest / run.seconds:.1f}×",
                "Trustworthiness": f"{trust:.3f}",
                "Move": move,
            }


def digits(rows: int) -> tuple[Floats, Codes]:
    with np.load(data("tables/mnist.npz")) as file:
        images, labels = (np.concatenate([file[f"{v}_train"], file[f"{v}_test"]]) for v in "xy")
    shifts = sorted(product(range(-2, 3), repeat=2), key=np.linalg.norm)[: -(-rows // len(images))]
    copies = np.concatenate([np.roll(images[:rows], shift, axis=(1, 2)) for shift in shifts])[:rows]
    features = np.asfortranarray(copies.reshape(rows, -1)).astype(np.float32)
    return features, np.resize(labels, rows).astype(np.int32)


def pictures(network: KnowledgeNetwork, labels: Codes) -> tuple[Timing, str]:
    """The picture at CLR 0, and the median time of a move."""
    projection_warmup.warm_up(network.device)
    Projector(network, "umap", seed=1).project(labels, 0)
    project = partial(Projector(network, "umap", seed=0).project, labels)
    return once(project, 0), duration(timed(project, CLRS).seconds)


if __name__ == "__main__":
    report(word2vec, sweep, umap)
