"""Time each step of an experiment on IMDB's reviews, through the client and a warm server.

The peer is `benchmarks/by_hand.py`: gensim in its fastest mode on all cores, and scikit-learn. It
runs in this process, so in steps of a few milliseconds it is spared HTTP. Advice that no library
gives stands beside a baseline: fetching the experiment's models.

Scores read "Tacit's and the peer's". The two validate on different fifths of the documents, and in
short runs gensim trains at a higher mean rate. `benchmarks.word2vec` compares quality closely.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from gensim.models import KeyedVectors

import tacit
from benchmarks import by_hand
from benchmarks.harness import Row, Timing, compared, data, once, report, timed
from tacit.transport import Transport

GRID: dict[str, list[Any]] = {"architecture": ["skipgram", "cbow"], "window": [2, 4]}
RETRO = 0.5
ALPHA = 0.05
NEIGHBOURS = 50
COMPARED_WORDS = 5000
QUERIES = slice(100, 2100, 100)
"""By their places among the commonest words."""


def small() -> Iterator[Row]:
    """2,000 reviews and 5 epochs."""
    return steps(reviews=2000, epochs=5)


def large() -> Iterator[Row]:
    """50,000 reviews and 1 epoch."""
    return steps(reviews=50_000, epochs=1)


def steps(reviews: int, epochs: int) -> Iterator[Row]:
    with warm_lab() as (lab, folder):
        sample = pd.read_csv(data("corpora/imdb.csv.gz")).sample(reviews, random_state=0)
        sample.to_csv(path := folder / "reviews.csv", index=False)
        race = Race(lab, folder, {"epochs": epochs, "alpha": ALPHA})
        yield race.upload(path)
        yield race.training()
        yield race.sweep()
        yield from race.labels()
        yield from race.queries()
        yield from race.advice()
        yield from race.files()


@contextmanager
def warm_lab() -> Iterator[tuple[tacit.Lab, Path]]:
    """A new server whose workers have each done a tiny job, and a folder for scratch files."""
    with TemporaryDirectory() as folder, tacit.local(Path(folder, "home"), warm=False) as lab:
        texts = pd.DataFrame({"text": ["a good film", "a bad film"] * 20, "label": ["+", "-"] * 20})
        experiment = lab.upload_corpus(texts).experiment()
        training = experiment.train(wait=False, retro=RETRO)
        first, *_ = experiment.sweep({"seed": range(4)}, fixed={"retro": RETRO})
        training.wait()
        experiment.label("good", "film")
        first.final_evaluation()
        experiment.pareto_front()
        yield lab, Path(folder)


def labelled(corpus: tacit.Corpus) -> tacit.Experiment:
    experiment = corpus.experiment()
    experiment.import_labels(data("words/triples_train.tsv"))
    return experiment


def asker(lab: tacit.Lab, route: str, **body: object) -> Callable[[str], object]:
    """Sends a query as the web app does, for the views that the client has no call for."""
    api = Transport(lab.url, lab.token)
    return lambda query: api.json("POST", route, body | {"query": query, "k": NEIGHBOURS})


def row(step: str, ours: Timing, theirs: Timing, note: str = "") -> Row:
    return {"Step": step} | compared(ours, theirs) | {"Note": note}


class Race:
    """Both sides of each step, which builds on those before it."""

    def __init__(self, lab: tacit.Lab, folder: Path, settings: dict[str, Any]) -> None:
        self._lab, self._folder, self._settings = lab, folder, settings
        self._script = by_hand.Script(data("words/triples_train.tsv"), folder / "corpus.txt")

    def upload(self, path: Path) -> Row:
        ours = once(self._lab.upload_corpus, path)
        self._experiment = labelled(ours.last)
        note = f"{ours.last.n_tokens:,} tokens"
        return row("Upload and tokenise", ours, once(self._script.read, path), note)

    def training(self) -> Row:
        ours = once(lambda: self._experiment.train(**self._settings).metrics)
        theirs = once(lambda: self._script.score(self._script.train(**self._settings)))
        self._experiment.models()[0].delete()
        return row("Train and score a model", ours, theirs, _scores([ours.last], [theirs.last]))

    def sweep(self) -> Row:
        def scripted() -> list[dict[str, float]]:
            trials = (dict(zip(GRID, each, strict=True)) for each in product(*GRID.values()))
            self._bases = [self._script.train(**trial, **self._settings) for trial in trials]
            self._theirs = self._bases + self._retrofitted()
            return [self._script.score(each) for each in self._theirs]

        ours = once(self._experiment.sweep, GRID | {"retro": [0, RETRO]}, fixed=self._settings)
        theirs, self._ours = once(scripted), ours.last
        self._words = self._theirs[0].index_to_key[QUERIES]
        note = _scores(self._experiment.frame(), theirs.last)
        return row(f"Sweep {len(self._ours)} models, half retrofitted", ours, theirs, note)

    def labels(self) -> Iterator[Row]:
        def label(anchor: str, **words: Any) -> pd.DataFrame:
            self._experiment.label(anchor, **words)
            return self._experiment.frame()

        def scripted(anchor: str) -> list[float]:
            self._script.triples.append([anchor, "the", "of"])
            return [self._script.f_t(each) for each in self._theirs]

        ours = timed(partial(label, synonyms="the", antonyms="of"), self._words)
        yield row("Label a triple, and rescore", ours, timed(scripted, self._words))
        ours = timed(partial(label, synonyms="and"), ["film", "story", "scene"])
        theirs = once(lambda: [self._script.score(each) for each in self._retrofitted()])
        yield row("Label a synonym, retrofit again and rescore", ours, theirs)

    def queries(self) -> Iterator[Row]:
        model, vectors, words = self._ours[0], self._theirs[0], self._words
        yield row(
            f"{NEIGHBOURS} neighbours",
            timed(partial(model.neighbours, k=NEIGHBOURS), words),
            timed(partial(vectors.most_similar, topn=NEIGHBOURS), words),
            f"Among {model.n_words:,} words",
        )
        heatmap = asker(self._lab, f"/experiments/{self._experiment.id}/heatmap", active=model.id)
        theirs = timed(partial(by_hand.heatmap, self._theirs, k=NEIGHBOURS), words)
        yield row("Their heatmap", timed(heatmap, words), theirs)
        ours = timed(asker(self._lab, f"/models/{model.id}/layout"), words)
        theirs = timed(partial(by_hand.layout, vectors, k=NEIGHBOURS), words[:5])
        yield row("Their layout", ours, theirs)

    def advice(self) -> Iterator[Row]:
        experiment, first, last = self._experiment, self._ours[0], self._ours[-1]
        yield row(
            "Differences between two models",
            once(first.differences, last, among=COMPARED_WORDS),
            once(by_hand.shared_neighbours, [self._theirs[0], self._theirs[-1]], COMPARED_WORDS),
        )
        baseline = timed(lambda _: experiment.models(), range(5))
        for step, ask in questions(experiment).items():
            yield row(step, once(ask), baseline, "Beside the baseline")

    def files(self) -> Iterator[Row]:
        def scripted(path: Path, binary: bool) -> dict[str, float]:
            return self._script.score(KeyedVectors.load_word2vec_format(path, binary=binary))

        for form, ending in {"binary": "bin", "text": "txt"}.items():
            path, binary = self._folder / f"vectors.{ending}", form == "binary"
            theirs = once(self._theirs[0].save_word2vec_format, path, binary=binary)
            yield row(f"Export {form} vectors", once(self._ours[0].export, path), theirs)
            ours = once(self._experiment.add_model, path)
            yield row("Import and score them", ours, once(scripted, path, binary))

    def _retrofitted(self) -> list[KeyedVectors]:
        return [self._script.retrofit(base, RETRO) for base in self._bases]


def questions(experiment: tacit.Experiment) -> dict[str, Callable[[], object]]:
    return {
        "Pairs to label": experiment.suggest_pairs,
        "Importance": experiment.importance,
        "Pareto front": experiment.pareto_front,
        "Contenders": experiment.contenders,
    }


def _scores(ours: Any, theirs: Any) -> str:
    """The mean of each side's metrics."""
    sides = pd.DataFrame(ours), pd.DataFrame(theirs)
    return "; ".join(
        f"{name} {' and '.join(f'{side[metric].mean():.3f}' for side in sides)}"
        for name, metric in {"f_T": "triples", "f_A": "accuracy"}.items()
    )


if __name__ == "__main__":
    report(small, large)
