"""Train word2vec with gensim and with Tacit, side by side, and print speed and quality as Markdown.

    TACIT_DATA=/path/to/data python -m benchmarks.word2vec [--parts speed shapes] [--seeds 1]

Both get the same tokens, hyperparameters and threads. gensim runs in `corpus_file` mode, its
fastest, and is timed without building its vocabulary and tables; Tacit's time includes its tables.
Speeds count every token of the corpus. gensim's evaluators and scikit-learn score both.

On T threads, gensim lowers its learning rate only 1/T as far within each epoch, so it trains at a
higher mean rate. With few epochs that favours its scores; `--threads 1` gives both one schedule.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from gensim.models import KeyedVectors, Word2Vec
from pyarrow import parquet
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.harness import print_table
from tacit_engine.arrays import Floats
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.hyperparameters import Hyperparameters
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.training.trainer import train
from tacit_engine.words.training.warmup import warm_up
from tacit_engine.words.vocabulary import Vocabulary

Cases = dict[str, dict[str, Any]]

METHODS: Cases = {
    "Skip-gram, negative sampling": {},
    "CBOW, negative sampling": {"architecture": "cbow"},
    "Skip-gram, hierarchical softmax": {"hs": True, "negative": 0},
    "CBOW, hierarchical softmax": {"architecture": "cbow", "hs": True, "negative": 0},
}
SHAPES: Cases = {
    f"Skip-gram, {name}={value}": {name: value}
    for name, value in [
        ("size", 50),
        ("size", 300),
        ("window", 2),
        ("window", 10),
        ("negative", 15),
    ]
}
ALPHAS: Cases = {f"Skip-gram, alpha={alpha}": {"alpha": alpha} for alpha in (0.05, 0.1)}
ANALOGY_WORDS = 15_000
TABLES = ("vocabulary", "tokens", "documents")


@dataclass(frozen=True)
class Part:
    corpus: str
    cases: Cases
    epochs: int
    scored: bool = True
    documents: int | None = None
    """The size of its slice, unless it takes the whole corpus."""


PARTS = {
    "speed": Part("IMDB", METHODS, epochs=1, scored=False),
    "shapes": Part("IMDB", SHAPES, epochs=2, scored=False, documents=10_000),
    "quality": Part("IMDB", METHODS, epochs=3, documents=25_000),
    "alpha": Part("IMDB", ALPHAS, epochs=3, documents=10_000),
    "austen": Part("Austen", METHODS, epochs=5),
}


@dataclass(frozen=True)
class Run:
    matrix: Floats
    seconds: float
    cpu_seconds: float


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--slice", type=int, help="reviews in each slice; 100000 is all of IMDB")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each scored case")
    parser.add_argument("--epochs", type=int, help="instead of each part's own")
    parser.add_argument("--case", default="", help="run only the cases whose names contain this")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    if not os.environ.get("TACIT_DATA"):
        parser.error("set TACIT_DATA to the folder of data sets")
    warm_up()
    for name in options.parts:
        cases = {case: own for case, own in PARTS[name].cases.items() if options.case in case}
        run_part(replace(PARTS[name], cases=cases), Path(os.environ["TACIT_DATA"]), options)


def run_part(part: Part, data: Path, options: argparse.Namespace) -> None:
    corpus = load(part.corpus, data)
    if part.documents:
        corpus = sliced(corpus, options.slice or part.documents)
    epochs, seeds = options.epochs or part.epochs, options.seeds if part.scored else 1
    print(
        f"### {part.corpus}: {len(corpus.documents):,} documents, {len(corpus.tokens):,} tokens\n"
    )
    print(f"Epochs: {epochs}. Threads: {options.threads}. Seeds averaged: {seeds}.\n", flush=True)
    speeds, qualities = [], []
    with tempfile.TemporaryDirectory() as folder:
        text = write_text(corpus, Path(folder) / "corpus.txt")
        for case, settings in part.cases.items():
            hypers = [Hyperparameters(**settings, epochs=epochs, seed=n) for n in range(seeds)]
            pairs = [
                (
                    run_gensim(corpus, text, h, options.threads),
                    run_tacit(corpus, h, options.threads),
                )
                for h in hypers
            ]
            theirs, ours = zip(*pairs, strict=True)
            speeds.append({"Case": case} | compare_speed(theirs, ours, len(corpus.tokens) * epochs))
            if part.scored:
                qualities += [
                    {"Case": case} | row for row in compare_quality(theirs, ours, corpus, data)
                ]
    print_table(speeds)
    if qualities:
        print_table(qualities)


@cache
def load(name: str, data: Path) -> Corpus:
    if (folder := data / "tokenised" / name).exists():
        words, *tables = (parquet.read_table(folder / each).combine_chunks() for each in TABLES)
        return Corpus(Vocabulary(words), *tables)
    from tacit_engine.words.reading import read_corpus  # A bare GPU host lacks its libraries.

    corpora = data / "corpora"
    paths = sorted(corpora.glob("austen/*")) if name == "Austen" else [corpora / "imdb.csv.gz"]
    return read_corpus([(path.name, path) for path in paths], CorpusOptions())[0]


def save_tokenised(corpus: Corpus, name: str, data: Path) -> None:
    """Where `load` finds it, and smaller than the compressed text."""
    (folder := data / "tokenised" / name).mkdir(parents=True)
    tables = corpus.vocabulary.table, corpus.token_table, corpus.documents
    options = {"use_dictionary": False, "use_byte_stream_split": ["token"], "compression": "zstd"}
    for each, table in zip(TABLES, tables, strict=True):
        parquet.write_table(table, folder / each, **options)


def sliced(corpus: Corpus, size: int) -> Corpus:
    """A random sample, which takes labelled documents first, with a vocabulary of its own."""
    unlabelled = corpus.documents["label"].is_null().to_numpy()
    chosen = np.argsort(unlabelled + np.random.default_rng(0).random(len(unlabelled)))[:size]
    documents = [corpus.tokens[corpus.offsets[i] : corpus.offsets[i + 1]] for i in chosen]
    words, tokens, counts = np.unique(
        np.concatenate(documents), return_inverse=True, return_counts=True
    )
    order = np.argsort(-counts, kind="stable")
    spellings = corpus.vocabulary.table["word"].take(words[order])
    ends = np.cumsum([len(document) for document in documents])
    return Corpus(
        Vocabulary(pa.table({"word": spellings, "count": counts[order]})),
        pa.table({"token": np.argsort(order).astype(np.int32)[tokens]}),
        corpus.documents.take(chosen).drop_columns("end").append_column("end", [ends]),
    )


def write_text(corpus: Corpus, path: Path) -> Path:
    words = np.array(corpus.vocabulary.words, object)
    with path.open("w", encoding="utf-8") as file:
        for start, stop in pairwise(corpus.offsets):
            print(" ".join(words[corpus.tokens[start:stop]]), file=file)
    return path


def run_gensim(corpus: Corpus, text: Path, hyper: Hyperparameters, threads: int) -> Run:
    model = Word2Vec(
        sg=hyper.architecture == "skipgram",
        vector_size=hyper.size,
        workers=threads,
        **hyper.model_dump(exclude={"architecture", "size", "lockf", "retro"}),
    )
    words, counts = corpus.vocabulary.words, corpus.vocabulary.counts.tolist()
    model.build_vocab_from_freq(dict(zip(words, counts, strict=True)))

    def work() -> Any:
        model.train(corpus_file=str(text), total_words=len(corpus.tokens), epochs=hyper.epochs)
        return model.wv.vectors

    run = timed(work)
    return Run(model.wv[words[: len(run.matrix)]], run.seconds, run.cpu_seconds)


def run_tacit(corpus: Corpus, hyper: Hyperparameters, threads: int) -> Run:
    return timed(lambda: train(corpus, hyper, threads=threads).vectors.matrix)


def timed(work: Callable[[], Floats]) -> Run:
    wall, cpu = time.perf_counter(), time.process_time()
    return Run(work(), time.perf_counter() - wall, time.process_time() - cpu)


def compare_speed(theirs: Sequence[Run], ours: Sequence[Run], tokens: int) -> dict[str, str]:
    (slow, slow_cpu), (fast, fast_cpu) = (
        np.mean([(run.seconds, run.cpu_seconds) for run in runs], axis=0) for runs in (theirs, ours)
    )
    return {
        "gensim, s": f"{slow:.2f}",
        "Tacit, s": f"{fast:.2f}",
        "gensim, words/s": f"{tokens / slow / 1e6:.2f}M",
        "Tacit, words/s": f"{tokens / fast / 1e6:.2f}M",
        "Speed-up": f"{slow / fast:.1f}×",
        "In CPU time": f"{slow_cpu / fast_cpu:.1f}×",
    }


def compare_quality(
    theirs: Sequence[Run], ours: Sequence[Run], corpus: Corpus, data: Path
) -> list[dict[str, str]]:
    old, new = ([scores(run.matrix, corpus, data) for run in runs] for runs in (theirs, ours))
    rows = []
    for measure in old[0]:
        before, after = (np.array([each[measure] for each in side]) for side in (old, new))
        rows.append(
            {
                "Measure": measure,
                "gensim (range)": f"{before.mean():.3f} ({before.min():.3f}–{before.max():.3f})",
                "Tacit (range)": f"{after.mean():.3f} ({after.min():.3f}–{after.max():.3f})",
                "Difference": f"{after.mean() - before.mean():+.3f}",
            }
        )
    return rows


def scores(matrix: Floats, corpus: Corpus, data: Path) -> dict[str, float]:
    vectors = KeyedVectors(matrix.shape[1])
    vectors.add_vectors(corpus.vocabulary.words[: len(matrix)], matrix)
    _pearson, spearman, _unknown = vectors.evaluate_word_pairs(data / "words" / "wordsim353.tsv")
    analogies, _sections = vectors.evaluate_word_analogies(
        data / "words" / "questions-words.txt", restrict_vocab=ANALOGY_WORDS
    )
    found = {"WordSim-353": spearman.statistic, "Analogies": analogies}
    if corpus.documents["label"].null_count < len(corpus.documents):
        found["f_A"] = accuracy(matrix, corpus)
    return found


def accuracy(matrix: Floats, corpus: Corpus) -> float:
    """Logistic regression on standardised mean word vectors, from the train split to the test."""
    ones = np.ones(len(corpus.tokens), np.float32)
    bags = sparse.csr_array((ones, corpus.tokens, corpus.offsets))[:, : len(matrix)]
    means = bags @ matrix / np.maximum(bags.sum(axis=1), 1)[:, None]
    frame = corpus.documents.to_pandas()
    fitted, tested = (frame.label.notna() & (frame.split == name) for name in ("train", "test"))
    classifier = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    classifier.fit(means[fitted], frame.label[fitted])
    return float(classifier.score(means[tested], frame.label[tested]))


if __name__ == "__main__":
    main()
