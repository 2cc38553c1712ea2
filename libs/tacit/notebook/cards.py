"""Each kind of result as a card. Parameters of links are those of the web app's addresses."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from tacit.notebook import figures
from tacit.notebook.card import Card

if TYPE_CHECKING:
    import pandas as pd

_DESIGN = ("tree", "features", "attributes", "scaling", "width")
_LONGEST_PARAMETER = 4000
_MOST_BARS = 20
_FACTORS = 8


def study(url: str, record: Mapping[str, Any]) -> Card:
    classes = [node for node in record["nodes"] if node["index"]]
    shown = classes[:_MOST_BARS]
    sizes = [(node["name"], node["rows"], f"{node['rows']:,}") for node in shown]
    colours = [figures.class_colour(node["colour"]) for node in shown]
    caption = f"The first {len(shown)} of {len(classes)} classes." if shown != classes else ""
    chart = figures.bars("Rows in each class", sizes, colours)
    return Card(record["name"], f"{url}/studies/{record['id']}", caption, (chart,))


def view_link(
    url: str, study: Mapping[str, Any], settings: Mapping[str, Any], *groups: list[int] | None
) -> str:
    """What is too long is left out: the link then shows the study's latest, or selects nothing."""
    query = {**settings, "clr": f"{100 * settings['clr']:.9g}"}
    parts = {"design": _packed({name: study[name] for name in _DESIGN})}
    if groups:
        parts["rows"] = _packed([_bits(rows) if rows else "" for rows in groups])
    query |= {name: part for name, part in parts.items() if len(part) < _LONGEST_PARAMETER}
    return f"{url}/studies/{study['id']}?{urlencode(query)}"


def view(link: str, study: Mapping[str, Any], clr: float, points: "pd.DataFrame") -> Card:
    slots = {node["name"]: node["colour"] for node in study["nodes"]}
    colours = {name: figures.class_colour(slot) for name, slot in slots.items()}
    sampled = len(points) > figures.MAX_POINTS
    return Card(
        f"{study['name']}, at CLR {clr:.0%}",
        link,
        f"A sample of {figures.MAX_POINTS:,} of {len(points):,} rows." if sampled else "",
        (figures.scatter(points, colours),),
    )


def explanation(link: str, summary: str, why: "pd.DataFrame", who: "pd.DataFrame") -> Card:
    charts = (
        figures.bars(
            title, factors[["factor", "shap", "difference"]][:_FACTORS].to_numpy().tolist()
        )
        for title, factors in (("Why they differ, by SHAP", why), ("Who they are", who))
        if len(factors)
    )
    return Card("Explanation", link, summary, tuple(charts))


def experiment(link: str, name: str, models: "pd.DataFrame") -> Card:
    """From `Experiment.frame()`."""
    if models.empty:
        return Card(name, link, "It has no models yet.")
    axes = models.drop(columns=["name", "health"])
    axes = axes.loc[:, axes.nunique() > min(1, len(models) - 1)]
    scores = models.loc[models["health"] == "ok"].reindex(columns=["score"])["score"].dropna()
    best = str(scores.idxmax()) if len(scores) else None
    caption = f"“{models['name'][best]}”, in orange, has the highest score." if best else ""
    return Card(name, link, caption, (figures.parallel(axes, best),))


def model(link: str, name: str, metrics: Mapping[str, float], caption: str) -> Card:
    scores = [
        (metric, max(value, 0), f"{value:.3f}")
        for metric, value in metrics.items()
        if metric != "train_seconds"
    ]
    return Card(name, link, caption, (figures.bars("Metrics", scores),) if scores else ())


def _bits(rows: list[int]) -> str:
    import numpy as np

    return base64.b64encode(np.packbits(np.bincount(rows)).tobytes()).decode()


def _packed(value: object) -> str:
    content = zlib.compress(json.dumps(value).encode())
    return f"z.{base64.urlsafe_b64encode(content).decode().rstrip('=')}"
