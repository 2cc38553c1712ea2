"""What ten times the tokens or models costs, through the client and a warm server.

The baseline is the smaller size. Memory is the most that any of the server's processes has resident
during the step, with the files that it has mapped, such as the tokens at 4 bytes each.
"""

import gzip
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import psutil

import tacit
from benchmarks.experiment import asker, labelled, questions, warm_lab
from benchmarks.harness import Row, data, duration, peak_gigabytes, report, timed

WORDS = ("good", "bad", "happy", "man", "time", "day", "house", "little", "great")
RETROS = [0, 0.25, 0.5, 0.75]
QUICK: dict[str, Any] = {"architecture": "cbow", "alpha": 0.1, "epochs": 1}


class Meter:
    def __init__(self) -> None:
        self.costs: dict[str, tuple[float, float]] = {}
        """Each step's seconds and gigabytes."""

    def each(self, step: str, work: Callable[[Any], object], items: tuple[Any, ...] = WORDS) -> Any:
        for process in psutil.Process().children(recursive=True):
            Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # Forgets its peak so far.
        seconds, last = timed(work, items)
        self.costs[step] = seconds, peak_gigabytes()
        return last

    def once(self, step: str, work: Callable[..., object], *arguments: Any, **options: Any) -> Any:
        return self.each(step, lambda _: work(*arguments, **options), (None,))


def tokens() -> Iterator[Row]:
    """One copy of IMDB, and ten in one CSV file. Each copy spells its words with j, k, q or z in
    its own way, so the vocabulary grows too. The model is CBOW, for one epoch."""
    return growth(on_copies, 1)


def models() -> Iterator[Row]:
    """40 and 400 models of Austen's novels, of which three quarters are retrofitted."""
    return growth(with_trainings, 10)


def growth(run: Callable[[Meter, tacit.Lab, Path, int], str], size: int) -> Iterator[Row]:
    meters = {}
    for each in size, 10 * size:
        with warm_lab() as (lab, folder):
            meter = Meter()
            meters[run(meter, lab, folder, each)] = meter
    for step in meter.costs:
        costs = {name: each.costs[step] for name, each in meters.items()}
        (few, _), (many, _) = costs.values()
        cells = {name: f"{duration(time)}, {peak:.2f} GB" for name, (time, peak) in costs.items()}
        yield {"Step": step} | cells | {"Growth in time": f"{many / few:.1f}×"}


def on_copies(meter: Meter, lab: tacit.Lab, folder: Path, copies: int) -> str:
    write_copies(path := folder / "reviews.csv", copies)
    corpus = meter.once("Upload and tokenise", lab.upload_corpus, path)
    experiment = labelled(corpus)
    model = meter.once("Train and score", experiment.train, **QUICK, retro=0.5)
    meter.once("Label a synonym, retrofit again and rescore", relabel, experiment, "film")
    meter.once("First neighbours", model.neighbours, "film")
    meter.each("Neighbours", model.neighbours)
    meter.each("Layout", asker(lab, f"/models/{model.id}/layout"))
    meter.once("Final evaluation", model.final_evaluation)
    meter.once("Export", model.export, folder / "vectors.bin")
    return f"{corpus.n_tokens:,} tokens of {corpus.n_words:,} words"


def write_copies(path: Path, copies: int) -> None:
    header, reviews = gzip.decompress(data("corpora/imdb.csv.gz").read_bytes()).split(b"\n", 1)
    with path.open("wb") as file:
        file.writelines([header, b"\n", reviews])
        for copy in range(1, copies):
            spellings = bytes(b"0123456789"[(copy + letter) % 10] for letter in range(4))
            file.write(reviews.translate(bytes.maketrans(b"jkqz", spellings)))


def with_trainings(meter: Meter, lab: tacit.Lab, _folder: Path, trainings: int) -> str:
    experiment = labelled(lab.upload_corpus(data("corpora/austen")))
    space = {"seed": range(trainings // 5), "window": range(1, 6), "retro": RETROS}
    first, *others = meter.once("Sweep", experiment.sweep, space, fixed=QUICK | {"epochs": 2})
    meter.each("List the models", lambda _: experiment.models())
    meter.each("Frame", lambda _: experiment.frame())
    meter.each("Label a triple, and rescore", partial(relabel, experiment, antonyms="of"))
    meter.once("Label a synonym, retrofit again and rescore", relabel, experiment, "letter")
    heatmap = partial(asker, lab, f"/experiments/{experiment.id}/heatmap", active=first.id)
    meter.each("Heatmap", heatmap())
    meter.each("Heatmap of ranks", heatmap(ranks=True))
    for step, ask in questions(experiment).items():
        meter.once(step, ask)
    return f"{1 + len(others)} models"


def relabel(experiment: tacit.Experiment, anchor: str, **words: Any) -> object:
    experiment.label(anchor, "the", **words)
    return experiment.frame()


if __name__ == "__main__":
    report(tokens, models)
