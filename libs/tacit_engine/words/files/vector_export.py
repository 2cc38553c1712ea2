"""Write word vectors for other tools, with every number exact."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.arrays import Floats
from tacit_engine.progress import Progress, silent
from tacit_engine.words.params import VectorFormat
from tacit_engine.words.vectors import WordVectors

_VALUES_AT_ONCE = 500_000
_SPACE = re.compile(r"\s", re.ASCII)
_TSV_BREAK = re.compile(r"[\t\n\r]")


def write_vectors(
    vectors: WordVectors, format: VectorFormat, path: Path, progress: Progress = silent
) -> None:
    """Only the Projector's files can hold a word with a space; the others get `new_york`."""
    words = vectors.vocabulary.words[: len(vectors)]
    if format == "projector":
        _write_projector(_without(_TSV_BREAK, words), vectors.matrix, path, progress)
        return
    words = _without(_SPACE, words)
    with path.open("wb") as file:
        if format != "glove":
            file.write(b"%d %d\n" % vectors.matrix.shape)
        for rows in _slices(vectors.matrix, progress):
            block = vectors.matrix[rows]
            numbers = map(bytes, block) if format == "word2vec-binary" else _as_text(block, " ")
            pairs = zip(words[rows], numbers, strict=True)
            file.write(b"".join(b"%b %b\n" % (word.encode(), vector) for word, vector in pairs))


def _write_projector(words: list[str], matrix: Floats, path: Path, progress: Progress) -> None:
    # Stored, since compressing the digits takes several times as long as writing them.
    with zipfile.ZipFile(path, "w") as archive:
        with archive.open("vectors.tsv", "w", force_zip64=True) as file:
            for rows in _slices(matrix, progress):
                file.write(b"\n".join([*_as_text(matrix[rows], "\t"), b""]))
        with archive.open("metadata.tsv", "w") as file:
            file.write("\n".join([*words, ""]).encode())


def _without(forbidden: re.Pattern[str], words: list[str]) -> list[str]:
    """The words with an underscore for each forbidden character, and still all different."""
    if not forbidden.search("".join(words)):
        return words
    taken, written = set(words), []
    for word in words:
        if forbidden.search(word):
            word = forbidden.sub("_", word)
            while word in taken:
                word += "_"
            taken.add(word)
        written.append(word)
    return written


def _slices(matrix: Floats, progress: Progress) -> Iterator[slice]:
    step = max(1, _VALUES_AT_ONCE // matrix.shape[1])
    for start in range(0, len(matrix), step):
        progress(start / len(matrix), "Writing vectors")
        yield slice(start, start + step)


def _as_text(block: Floats, separator: str) -> list[bytes]:
    """Each row's numbers, in the fewest digits that give the same float32 again."""
    digits = pa.array(block.ravel()).cast(pa.string())
    rows = pa.ListArray.from_arrays(np.arange(len(block) + 1) * block.shape[1], digits)
    return list(pc.binary_join(rows, separator).cast(pa.binary()).to_pylist())
