"""The paper's findings on customers' purchases."""

from collections.abc import Iterator, Mapping

import pandas as pd

import tacit
from benchmarks import samples
from benchmarks.papers.findings import Finding
from benchmarks.papers.pictures import Picture, classes_in, factors, seen, slide

SMALL_EFFECT = 0.147
"""By convention, a Cliff's delta below this is negligible."""
SMALL_CLUSTER = 0.02
"""The least share of a class that counts as a cluster of it."""
WITH_KIDS = {"MntWines": -1, "NumDealsPurchases": 1}
"""The sign of each difference that the paper reports."""
WITH_KIDS_BY_INCOME = {
    "low": {"NumWebPurchases": -1, "NumStorePurchases": -1},
    "high": {"MntGoldProds": -1, "MntMeatProducts": -1},
}


def findings(lab: tacit.Lab) -> Iterator[Finding]:
    case = samples.customers()
    table = lab.upload_table(case.source)
    study = case.study(table)
    bands = case.split(study)
    pictures = slide(study)
    low, high = classes_in(pictures[0]).values()
    yield seen(
        "Low and high incomes form two clusters", (p for p in pictures if p.parts([low, high]))
    )
    evidence = pictures[0].view.evidence
    yield Finding(
        "Their purchases differ",
        f"evidence {evidence.score:.2f}, chance {evidence.chance:.2f}",
        [bool(evidence.supported)],
    )
    found, signs = factors(pictures[0], low, high), {"MntWines": -1, "NumWebVisitsMonth": 1}
    yield _leading("Wine and web visits have the highest SHAP values", found, signs)
    yield _signed("Low incomes buy less wine, but visit more", found, signs)
    yield seen(
        "A small cluster of low incomes buys more than the large one",
        (picture for picture in pictures if _has_keen_cluster(picture, low)),
    )
    yield _who_buys_more(study, pictures[0].view, low, table.frame().Income)

    for band in bands:
        band.split("Kidhome", edges=[1])
    picture = Picture(0, 0, study.project())
    low_without, low_with, high_without, high_with = classes_in(picture).values()
    groups = {"low": (low_with, low_without), "high": (high_with, high_without)}
    for income, own_signs in WITH_KIDS_BY_INCOME.items():
        found, who = factors(picture, *groups[income]), f"With kids, {income} incomes"
        less = "less online and in stores" if income == "low" else "less gold and meat"
        yield _signed(f"{who} buy less wine and more deals", found, WITH_KIDS)
        yield _signed(f"They buy {less}", found, own_signs)
        yield _leading("Those four have the highest SHAP values", found, WITH_KIDS | own_signs)


def _has_keen_cluster(picture: Picture, rows: list[int]) -> bool:
    shares = picture.shares(rows)
    large, *others = (picture.rows(each) for each in shares.index[shares >= SMALL_CLUSTER])
    small = (cluster for cluster in others if set(cluster) <= set(rows))
    leading = (factors(picture, each, large).effect.iloc[:2] for each in small)
    return any(effects.min() >= SMALL_EFFECT for effects in leading)


def _who_buys_more(
    study: tacit.Study, view: tacit.View, low: list[int], income: "pd.Series[float]"
) -> Finding:
    """With or without a cluster, the class's counterexamples are those who buy like the other."""
    keen = study.counterexamples().index.intersection(low)
    rest = pd.Index(low).difference(keen)
    who = view.explain(keen, rest).classification_factors.set_index("factor")
    kidless, incomes = who.loc["Kidhome = 0"], [income[rows].median() for rows in (keen, rest)]
    leaders = who.index[:2]
    return Finding(
        "Those who buy more have no kids and higher incomes, the two leading CFs",
        "{} counterexamples: no kids in {}; income {:,.0f} against {:,.0f}".format(
            len(keen), kidless.difference, *incomes
        ),
        [
            bool(kidless.effect > 0),
            incomes[0] > incomes[1],
            *(any(name in each for each in leaders) for name in ("Kidhome", "Income")),
        ],
    )


def _signed(claim: str, found: pd.DataFrame, signs: Mapping[str, int]) -> Finding:
    effects = found.effect[list(signs)]
    measured = "effects " + " and ".join(f"{effect:+.2f}" for effect in effects)
    return Finding(claim, measured, (effects * list(signs.values()) >= SMALL_EFFECT).tolist())


def _leading(claim: str, found: pd.DataFrame, named: Mapping[str, int]) -> Finding:
    ranks = [found.index.tolist().index(name) + 1 for name in named]
    measured = f"ranks {', '.join(map(str, ranks))}"
    return Finding(claim, measured, [rank <= len(named) for rank in ranks])
