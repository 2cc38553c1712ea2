"""Tables for the benchmarks, and the study that is made of each."""

import re
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import tacit
from benchmarks.harness import data

_SHIFTS = sorted(product(range(-2, 3), repeat=2), key=np.linalg.norm)
_SIDE = 28


class Case(NamedTuple):
    name: str
    source: Path | pd.DataFrame
    features: str
    """A regular expression."""
    attributes: list[str]
    """The first one is split."""
    edges: list[float] | None = None

    def study(self, table: tacit.Table) -> tacit.Study:
        return table.study(filter(re.compile(self.features).match, table.columns), self.attributes)

    def split(self, study: tacit.Study) -> list[tacit.Node]:
        return study.split(self.attributes[0], edges=self.edges)


def covid() -> Case:
    attributes = ["continent", "median_age", "gdp_per_capita"]
    return Case("Covid", data("tables/covid.csv"), "per_million", attributes)


def customers() -> Case:
    source = data("tables/marketing_campaign.csv")
    attributes = ["Income", "Kidhome", "Education", "Year_Birth"]
    return Case("Customers", source, "Mnt|Num(?!Catalog)", attributes, [51_381.5])


def mnist(rows: int) -> Case:
    images, digits = _digits()
    pixels = pd.DataFrame(images[:rows].reshape(rows, -1)).add_prefix("x")
    return Case(f"MNIST, {rows:,} × 784", pixels.assign(digit=digits[:rows]), "x", ["digit"])


def shifted_digits(rows: int, features: int = 50) -> Case:
    """Up to 1.75 million rows: MNIST moved by up to two pixels, along random directions."""
    images, digits = _digits()
    axes = np.random.default_rng(0).standard_normal((_SIDE**2, features), np.float32) / 255
    copies = [
        np.roll(images[: rows - start], shift, (1, 2)).reshape(-1, _SIDE**2) @ axes
        for start, shift in zip(range(0, rows, len(images)), _SHIFTS, strict=False)
    ]
    frame = pd.DataFrame(np.concatenate(copies)).add_prefix("x")
    frame = frame.assign(digit=np.resize(digits, rows), copy=np.arange(rows) // len(images))
    return Case(f"Digits, {rows:,} × {features}", frame, "x", ["digit", "copy"])


def _digits() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    with np.load(data("tables/mnist.npz")) as file:
        images, digits = (np.concatenate([file[f"{v}_train"], file[f"{v}_test"]]) for v in "xy")
    return images, digits
