"""Tables that come with Tacit, each with a study to start from."""

from collections.abc import Callable
from importlib.resources import files
from typing import Literal, TypeAlias

import pyarrow as pa
import pyarrow.csv

from tacit_api.schemas import Reply
from tacit_engine.synthetic import four_groups

Slug: TypeAlias = Literal["gapminder", "four-groups"]


class Example(Reply):
    slug: Slug
    name: str
    description: str
    credit: str
    features: list[str]
    attributes: list[str]
    split: str
    """The attribute to give a class per category."""


def _four_groups_csv() -> bytes:
    sink = pa.BufferOutputStream()
    pyarrow.csv.write_csv(four_groups(seed=0), sink)
    return bytes(sink.getvalue())


EXAMPLES = [
    Example(
        slug="gapminder",
        name="Life expectancy by country",
        description="142 countries, every five years from 1952 to 2007. Do the countries of a "
        "continent share a history, and which ones break the rule?",
        credit="Free data from Gapminder.org (CC BY 4.0), in Jennifer Bryan's excerpt.",
        features=[f"life_{year}" for year in range(1952, 2008, 5)],
        attributes=["continent", "gdp_per_capita", "population"],
        split="continent",
    ),
    Example(
        slug="four-groups",
        name="Four synthetic groups",
        description="1,000 rows and five features. Groups A, B and C overlap, and D lies apart. "
        "Raise the CLR and watch them part in order of likeness.",
        credit="After the synthetic case of Li and Zhou's paper.",
        features=[f"x{index}" for index in range(1, 6)],
        attributes=["group"],
        split="group",
    ),
]

CSV_OF: dict[Slug, Callable[[], bytes]] = {
    "gapminder": files("tacit_api.examples").joinpath("gapminder.csv").read_bytes,
    "four-groups": _four_groups_csv,
}
