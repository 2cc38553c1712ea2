"""Read other tools' word vectors, recognising the format by its content."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion, silent
from tacit_engine.tables.notes import all_quoted, quoted
from tacit_engine.wording import counted
from tacit_engine.words import params
from tacit_engine.words.files import binary_vectors, text_vectors
from tacit_engine.words.files.rows import Rows
from tacit_engine.words.sources.unpacking import Source, unpacked
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import Vocabulary

_PICKLE = re.compile(rb"\x80[\x02-\x05]|\(dp\d|\(lp\d|c[\w.]+\n\w+\n[pq]|\}q\0")
_PROJECTOR_SETTINGS = (".pbtxt", "config.json")
_FORMATS = "word2vec, GloVe or fastText vectors, or the Embedding Projector's two files"


def read_vectors(
    files: Sequence[tuple[str, Path]], progress: Progress = silent
) -> tuple[WordVectors, list[str]]:
    """The vectors in one file or a Projector pair, and notes on what was understood or skipped.

    Files may be gzipped or zipped. Words keep the spelling and the order of the file.
    """
    with unpacked(files, params.MAX_UNPACKED_BYTES, portion(progress, 0, 0.2)) as found:
        sources = [
            source
            for source in found
            if not source.is_readme and not source.name.endswith(_PROJECTOR_SETTINGS)
        ]
        format, rows = _read(sources, portion(progress, 0.2, 1))
    vectors, notes = _checked(rows)
    shape = f"{counted(len(vectors), 'word')} of size {vectors.matrix.shape[1]}"
    return vectors, [f"Read {shape} from {format}.", *notes]


def _read(sources: list[Source], progress: Progress) -> tuple[str, Rows]:
    for source in sources:
        _refuse_other_formats(source)
    if len(sources) == 1:
        return _read_one(sources[0], progress)
    bare = [source for source in sources if text_vectors.has_only_numbers(source)]
    if len(sources) != 2 or len(bare) != 1:
        names = all_quoted(source.name for source in sources) or "no files"
        raise InputError(f"The upload holds {names}. Upload one model at a time: {_FORMATS}.")
    (metadata,) = set(sources) - set(bare)
    return "Embedding Projector files", text_vectors.read_projector(bare[0], metadata, progress)


def _refuse_other_formats(source: Source) -> None:
    if _PICKLE.match(source.opening):
        raise source.error(
            "is a Python pickle, which is never opened because it can run code. Load it where it "
            'was made, export it with model.wv.save_word2vec_format("vectors.bin", binary=True), '
            "and upload that."
        )
    if source.foreign_format:
        raise source.error(f"is {source.foreign_format}. Upload {_FORMATS}.")


def _read_one(source: Source, progress: Progress) -> tuple[str, Rows]:
    if source.opening.startswith(binary_vectors.FASTTEXT_SIGNATURE):
        return "a fastText model", binary_vectors.read_fasttext(source, progress)
    if binary_vectors.is_word2vec_binary(source):
        return "word2vec's binary format", binary_vectors.read_word2vec_binary(source, progress)
    if text_vectors.has_only_numbers(source):
        raise source.error("has vectors but no words. Upload it together with its metadata file.")
    if text_vectors.has_words_and_numbers(source):
        return "a text file", text_vectors.read_text_vectors(source, progress)
    raise source.error(f"has no lines of a word and its numbers. Upload {_FORMATS}.")


def _checked(rows: Rows) -> tuple[WordVectors, list[str]]:
    """Keep each word's first vector, as gensim does, and refuse numbers that cannot be used."""
    first_row: dict[str, int] = {}
    for row, word in enumerate(rows.words):
        if word:
            first_row.setdefault(word, row)
    if not first_row:
        raise InputError("The file has no vectors. Export it again.")
    notes, matrix = [], rows.matrix
    if replaced := sum("\ufffd" in word for word in rows.words):
        notes.append(f"Replaced a broken character with \ufffd in {counted(replaced, 'word')}.")
    if dropped := len(rows.words) - len(first_row):
        notes.append(f"Skipped {counted(dropped, 'vector')} whose word is blank or a repeat.")
        matrix = matrix[list(first_row.values())]
    words = pa.array(list(first_row), pa.string())
    vocabulary = Vocabulary(pa.table({"word": words, "count": pa.nulls(len(words), pa.int64())}))
    with np.errstate(over="ignore", invalid="ignore"):
        vectors = WordVectors.of(vocabulary, matrix)
    if len(unusable := np.flatnonzero(~np.isfinite(vectors.norms))):
        raise InputError(
            f"There are NaN, infinite or huge numbers in {counted(len(unusable), 'vector')}, first "
            f"in that of {quoted(words[unusable[0]].as_py())}. Remove them, or train again."
        )
    return vectors, notes
