"""Li and Zhou's clustering accuracy by CLR, beside a supervised autoencoder and shuffled labels."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix

from benchmarks.harness import Row, data, report
from benchmarks.papers.models import autoencode, fitted_network, table_of
from tacit_engine.arrays import Codes, Floats
from tacit_engine.network.model import KnowledgeNetwork

Embedder = Callable[[Codes, float], Floats]

CLRS = (0, 0.1, 0.2, 0.3, 0.5)
SEEDS = range(3)
IMAGES = 3000
WIDTH = 32
ROWS_SEEN = 100 * IMAGES
"""The paper's 100 epochs on the images, and as many steps on Libras."""
RATES = (0.001, 0.003, 0.01, 0.03)


def mnist() -> Iterator[Row]:
    """The first 3,000 test digits."""
    with np.load(data("tables/mnist.npz")) as file:
        return accuracies(file["x_test"][:IMAGES], file["y_test"][:IMAGES])


def cifar() -> Iterator[Row]:
    """3,000 of CIFAR-10's test images."""
    with np.load(data("tables/cifar10_3000.npz")) as file:
        return accuracies(file["x"], file["y"])


def libras() -> Iterator[Row]:
    """The 330 distinct rows of Libras Movement."""
    frame = pd.read_csv(data("tables/libras.csv")).drop_duplicates()
    return accuracies(frame.drop(columns="class").to_numpy(), frame["class"].to_numpy())


def accuracies(values: NDArray[np.generic], classes: NDArray[np.generic]) -> Iterator[Row]:
    """The mean over the seeds, and half their range. The SAE gets the rate that suits it best."""
    table = table_of(values.reshape(len(values), -1))
    labels = np.unique(classes.ravel(), return_inverse=True)[1].astype(np.int32)
    networks = [fitted_network(table, WIDTH, seed) for seed in SEEDS]
    rate = max(RATES, key=lambda rate: accuracy(peer(networks[0], rate, 0), labels, CLRS[1]))
    embedders: dict[str, list[Embedder]] = {
        "Tacit": [network.embed for network in networks],
        f"SAE at rate {rate}": [peer(networks[seed], rate, seed) for seed in SEEDS],
    }
    shuffles = [np.random.default_rng(seed).permutation(labels) for seed in SEEDS]
    for kind, labellings in {"true": [labels for _ in SEEDS], "shuffled": shuffles}.items():
        for name, seeded in embedders.items():
            row = {"Model": name, "Labels": kind}
            for clr in CLRS:
                scores = [accuracy(seeded[seed], labellings[seed], clr) for seed in SEEDS]
                row[f"CLR {clr:.0%}"] = f"{fmean(scores):.2f} ± {np.ptp(scores) / 2:.2f}"
            yield row


def peer(network: KnowledgeNetwork, rate: float, seed: int) -> Embedder:
    epochs = ROWS_SEEN // network.rows
    return partial(
        autoencode, network.components.T, width=WIDTH, epochs=epochs, rate=rate, seed=seed
    )


def accuracy(embed: Embedder, labels: Codes, clr: float) -> float:
    """The share of rows that K-means groups by their labels, under the best matching."""
    clusters = KMeans(labels.max() + 1, n_init=10, random_state=0).fit_predict(embed(labels, clr))
    counts = contingency_matrix(labels, clusters)
    return float(counts[linear_sum_assignment(counts, maximize=True)].sum() / len(labels))


if __name__ == "__main__":
    report(mnist, cifar, libras)
