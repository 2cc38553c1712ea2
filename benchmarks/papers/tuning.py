"""LAMVI-2's tuning task through the client: skip-gram on all of IMDB, tuned as participants did.

They varied one hyperparameter at a time from the defaults, and kept what scored best.
"""

from collections.abc import Iterator
from functools import cache
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import tacit
from benchmarks.harness import Row, data, report
from benchmarks.papers.findings import Finding

FIXED = {"epochs": 2}
VARIED: dict[str, list[float]] = {
    "retro": [0, 0.25, 0.5, 0.75, 0.9, 1],
    "seed": [1, 2],
    "alpha": [0.01, 0.05, 0.1, 0.2],
    "window": [1, 2, 10],
    "size": [50, 200],
    "lockf": [0, 0.5, 1],
}
"""The first model has the defaults. `lockf` starts from a model of Austen's novels."""
TUNED = ["alpha", "window", "size"]
"""The best value of each is kept, and `retro`, which needs no training, is then tried again."""
METRICS = ["f_T", "f_A"]
LEAST_R = 0.509
"""The lowest correlation among the paper's participants."""


@cache
def trained() -> pd.DataFrame:
    """A row for each model, with what it `varies`, and its held-out scores as `f_T` and `f_A`."""
    with TemporaryDirectory() as home, tacit.local(home, warm=False) as lab:
        austen = lab.upload_corpus(data("corpora/austen")).experiment().train(threads=1)
        reviews = data("corpora/imdb.csv.gz")
        corpus = lab.upload_corpus(reviews, text="text", label="label", split="split")
        experiment = corpus.experiment()
        experiment.import_labels(data("words/triples_train.tsv"))
        experiment.import_labels(data("words/triples_test.tsv"), held_out=True)
        started = {
            name: experiment.sweep(
                {name: values},
                fixed=FIXED,
                pretrained=austen if name == "lockf" else None,
                wait=False,
            )
            for name, values in VARIED.items()
        }
        sweeps = {name: sweep.wait() for name, sweep in started.items()}
        default = sweeps["retro"][0]
        best = {
            name: max([default, *sweeps[name]], key=_tuning_score).hyperparameters[name]
            for name in TUNED
        }
        sweeps["tuned"] = experiment.sweep({"retro": VARIED["retro"]}, fixed=FIXED | best)
        finals = [
            {"id": model.id, "varies": name, "f_T": final["triples"], "f_A": final["accuracy"]}
            for name, sweep in sweeps.items()
            for model in sweep
            for final in [model.final_evaluation()]
        ]
        return pd.DataFrame(finals).set_index("id").join(experiment.frame())


def _tuning_score(model: tacit.Model) -> float:
    return model.metrics["score"] if model.health == "ok" else -np.inf


def models() -> Iterator[Row]:
    """Every model's scores, on 60 held-out triples and the 25,000 test reviews."""
    for _, model in trained().iterrows():
        changed = [*TUNED, "retro"] if model.varies == "tuned" else [model.varies]
        yield {
            "Model": ", ".join(f"{name} {model[name]:g}" for name in changed),
            **{metric: f"{model[metric]:.3f}" for metric in METRICS},
            "Tuning score": f"{model.score:.3f}",
            "Health": model.health,
        }


def claims() -> Iterator[Row]:
    """A difference counts if it is larger than the range of three seeds."""
    return (finding.row for finding in _findings())


def _findings() -> Iterator[Finding]:
    default = trained().iloc[0]
    tuned = trained().query("varies == 'tuned'").sort_values("score").iloc[-1]
    yield _gain("Tuning raises both metrics", default, tuned)
    yield _gain("`alpha` alone raises both", default, _curve("alpha").loc[tuned.alpha])
    yield _peak("`alpha` should not be very large", "alpha")
    yield _peak("A middling `window` is best", "window")
    yield _arch("`retro` is non-linear: it peaks between two like extremes", "retro")
    yield _arch("The same, on the tuned model", "tuned")
    yield _arch("The same of `lockf`", "lockf")

    spans = {
        name: np.ptp(_curve(name)[METRICS].mean(axis=1)) for name in [*TUNED, "retro", "lockf"]
    }
    yield Finding(
        "`lockf`, `alpha` and `retro` matter more than `window` and `size`",
        "the score spans " + ", ".join(f"{span:.3f} for {name}" for name, span in spans.items()),
        [spans[name] > max(spans["window"], spans["size"]) for name in ("lockf", "alpha", "retro")],
    )
    healthy = trained().query("health == 'ok'")
    for_triples, for_accuracy = (healthy.sort_values(metric).iloc[-1] for metric in METRICS)
    lost = for_triples.f_T - for_accuracy.f_T, for_accuracy.f_A - for_triples.f_A
    yield Finding(
        "The metrics trade off",
        "the best f_A costs {:.3f} of f_T, and the best f_T {:.3f} of f_A".format(*lost),
        [loss > _noise(metric) for loss, metric in zip(lost, METRICS, strict=True)],
    )
    r = healthy.triples.corr(healthy.f_T)
    yield Finding("A user's triples track the held-out ones", f"r = {r:.2f}", [r >= LEAST_R])


def _curve(sweep: str) -> pd.DataFrame:
    """A sweep's models by the value that it varies, with the default model if it is one of them."""
    frame = trained()
    default = [frame.head(1)] if sweep in [*TUNED, "seed"] else []
    name = "retro" if sweep == "tuned" else sweep
    return pd.concat([*default, frame[frame.varies == sweep]]).set_index(name).sort_index()


def _noise(metric: str) -> float:
    return float(np.ptp(_curve("seed")[metric]))


def _gain(claim: str, before: "pd.Series[float]", after: "pd.Series[float]") -> Finding:
    measured = ", ".join(f"{each} {before[each]:.3f} to {after[each]:.3f}" for each in METRICS)
    return Finding(claim, measured, [after[each] - before[each] > _noise(each) for each in METRICS])


def _peak(claim: str, name: str) -> Finding:
    """Each metric is lower at both ends of the values tried than somewhere between."""
    curve = _curve(name)
    measured = ", ".join(f"{each} peaks at {curve[each].idxmax():g}" for each in METRICS)
    rises = curve[METRICS].max() - curve[METRICS].iloc[[0, -1]].max()
    return Finding(claim, measured, [rises[each] > _noise(each) for each in METRICS])


def _arch(claim: str, sweep: str) -> Finding:
    """f_T is higher between the ends than at either, and by more than they differ."""
    scores = _curve(sweep).f_T
    first, last, best = scores.iloc[0], scores.iloc[-1], scores.max()
    rise = best - max(first, last)
    measured = f"f_T {first:.3f} at 0, {last:.3f} at 1; at best {best:.3f}, at {scores.idxmax():g}"
    return Finding(claim, measured, [rise > _noise("f_T"), abs(first - last) < rise])


if __name__ == "__main__":
    report(models, claims)
