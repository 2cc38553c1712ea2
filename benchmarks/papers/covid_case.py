"""The paper's findings on countries' monthly Covid cases."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from statistics import fmean

import pandas as pd
from sklearn.metrics import silhouette_score

import tacit
from benchmarks import samples
from benchmarks.papers.findings import Finding
from benchmarks.papers.pictures import MOST, Picture, classes_in, factors, seen, slide, tallied

SEVERAL = 3


def findings(lab: tacit.Lab, prefix: str) -> Iterator[Finding]:
    case = samples.covid()._replace(features=prefix)
    table = lab.upload_table(case.source)
    study, countries = case.study(table), table.frame()
    countries["total"] = countries[study.features].sum(axis=1)
    for by_attribute in (_by_continent, _by_gdp, _by_age):
        yield from by_attribute(study, countries)


def _by_continent(study: tacit.Study, countries: pd.DataFrame) -> Iterator[Finding]:
    study.split("continent")
    pictures = slide(study)
    rows = {name.split(" = ")[1]: each for name, each in classes_in(pictures[0]).items()}
    clarity = [
        fmean(silhouette_score(p.points[["x", "y"]], p.points.label) for p in slide(study, [clr]))
        for clr in (0, 0.1, 0.3, 0.6)
    ]
    yield Finding(
        "Continents grow clearer as the CLR rises",
        f"silhouette {', '.join(f'{each:.2f}' for each in clarity)} at CLR 0, 10, 30, 60%",
        [low < high for low, high in pairwise(clarity)],
    )
    yield seen("Each continent forms a cluster", (p for p in pictures if p.parts(rows.values())))

    month = factors(pictures[0], rows["Africa"], rows["South America"]).iloc[0]
    yield Finding("Africa has fewer cases than South America", month.difference, [month.effect < 0])
    worse = [a if _has_more(pictures[0], rows[a], rows[b]) else b for a, b in combinations(rows, 2)]
    ranking = sorted(rows, key=worse.count)
    for claim, named, found in [
        ("{} and {} have the fewest", ("Oceania", "Africa"), ranking[:2]),
        ("{} and {} have the most", ("Europe", "South America"), ranking[:-3:-1]),
    ]:
        checks = [continent in found for continent in named]
        yield Finding(claim.format(*named), ", then ".join(found), checks)

    is_severe = countries.total >= countries.total[rows["Europe"]].median()
    shares = [is_severe[rows[continent]].mean() for continent in ("Asia", "North America")]
    yield Finding(
        "In Asia and North America, only a few countries are as bad as Europe",
        "{:.0%} and {:.0%} reach Europe's median".format(*shares),
        [0 < share <= 1 / 3 for share in shares],
    )


def _by_gdp(study: tacit.Study, countries: pd.DataFrame) -> Iterator[Finding]:
    study.split("gdp_per_capita", bins="quantile", count=6)
    showing, more, alike = [], [], []
    for picture in slide(study):
        counts = pd.crosstab(picture.points.cluster, picture.points.label)
        is_pure = counts.max(axis=1) >= MOST * counts.sum(axis=1)
        mixed = counts.index[~is_pure & ((counts > 0).sum(axis=1) >= SEVERAL)]
        if len(mixed) == 1 and is_pure.sum() >= SEVERAL:
            showing.append(picture)
            more.append(_has_more(picture, picture.rows(mixed[0]), None))
            medians = countries.total.groupby(picture.points.cluster).median()
            low, high = medians[is_pure].min(), medians[is_pure].max()
            alike.append(high - low < medians[mixed[0]] - high)
    yield seen("By GDP, one cluster is mixed and several are of one class", showing)
    yield tallied("The mixed cluster has more cases than the rest", more)
    yield tallied("The others are more like each other than like it", alike)


def _by_age(study: tacit.Study, countries: pd.DataFrame) -> Iterator[Finding]:
    study.split("median_age", bins="quantile", count=2)
    pictures = slide(study)
    young, old = classes_in(pictures[0]).values()
    month = factors(pictures[0], young, old).iloc[0]
    yield Finding("Young countries have fewer cases", month.difference, [month.effect < 0])

    showing, ordered = [], []
    for picture in pictures:
        shares = picture.shares(old)
        pieces = [picture.rows(cluster) for cluster in shares.index[shares >= 1 - MOST]]
        if len(pieces) == 2 and picture.parts([young, *pieces]):
            showing.append(picture)
            younger, older = sorted(pieces, key=lambda rows: countries.median_age[rows].median())
            ordered.append(_has_more(picture, older, younger))
    yield seen("Young countries form one cluster, and old ones two", showing)
    yield tallied("Of those two, the older has more cases", ordered)


def _has_more(picture: Picture, rows_a: Sequence[int], rows_b: Sequence[int] | None) -> bool:
    """As the paper judges it: in the month with the highest SHAP value."""
    return bool(factors(picture, rows_a, rows_b).effect.iloc[0] > 0)
