"""Tokenised corpora, for the benchmarks that call the engine."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from benchmarks.harness import data
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.vocabulary import Vocabulary

_TOKENISED = "tokenised-imdb"
_TABLES = ("vocabulary", "tokens", "documents")


def austen() -> Corpus:
    return _read(sorted(data("corpora/austen").iterdir()))


@cache
def imdb() -> Corpus:
    if not (folder := data(_TOKENISED)).exists():
        return _read([data("corpora/imdb.csv.gz")])
    words, *tables = (parquet.read_table(folder / each).combine_chunks() for each in _TABLES)
    return Corpus(Vocabulary(words), *tables)


def save_imdb(data_sets: Path) -> None:
    """Where `imdb` finds it, and smaller than the compressed text."""
    (folder := data_sets / _TOKENISED).mkdir()
    tables = imdb().vocabulary.table, imdb().token_table, imdb().documents
    options = {"use_dictionary": False, "use_byte_stream_split": ["token"], "compression": "zstd"}
    for each, table in zip(_TABLES, tables, strict=True):
        parquet.write_table(table, folder / each, **options)


def reviews(count: int) -> Corpus:
    """A random sample of IMDB, which takes labelled reviews first, with its own vocabulary."""
    corpus = imdb()
    unlabelled = corpus.documents["label"].is_null().to_numpy()
    chosen = np.argsort(unlabelled + np.random.default_rng(0).random(len(unlabelled)))[:count]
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


def _read(paths: list[Path]) -> Corpus:
    from tacit_engine.words.reading import read_corpus  # A bare GPU host lacks its libraries.

    return read_corpus([(path.name, path) for path in paths], CorpusOptions())[0]
