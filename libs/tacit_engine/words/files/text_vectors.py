"""Vectors written as text: word2vec, GloVe, fastText's .vec and the Embedding Projector's pair.

Arrow parses the numbers, since gensim makes a Python object of each one.
"""

import codecs
import re
from array import array
from collections.abc import Iterator
from functools import partial
from statistics import mode
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.arrays import Floats
from tacit_engine.errors import InputError
from tacit_engine.progress import Progress
from tacit_engine.tables.notes import quoted
from tacit_engine.wording import counted
from tacit_engine.words.files.rows import STAGE, Rows, check_count, check_shape
from tacit_engine.words.sources.unpacking import Source

NUMBER = r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?i:nan|inf))"

_HEADER = re.compile(r"\s*(\d{1,18})\s+(\d{1,18})\s*")
_FIELD = re.compile(r"\S+", re.ASCII)
_FRACTION = r"[-+]?\d*\.\d+([eE][-+]?\d+)?"
_LONGEST_LINE = 1 << 20
_BATCH_CHARACTERS = 1 << 22
_WORD_COLUMNS = ("word", "words", "token", "term", "name", "label")


def read_text_vectors(source: Source, progress: Progress) -> Rows:
    """Lines of a word and its numbers, below an optional header of the count and the size."""
    head = _head(source)
    if header := _HEADER.fullmatch(" ".join(head[0]) if head else ""):
        declared, size = int(header[1]), int(header[2])
        check_shape(source, declared, size)
        rows = _read(source, size, progress, has_words=True, skip=1)
        check_count(source, declared, len(rows.words))
        return rows
    size = mode(len(fields) for fields in head) - 1
    return _read(source, size, progress, has_words=True)


def read_projector(vectors: Source, metadata: Source, progress: Progress) -> Rows:
    size = mode(map(len, _head(vectors)))
    matrix = _read(vectors, size, progress, has_words=False).matrix
    words = _labels(metadata, len(matrix))
    if len(words) != len(matrix):
        raise vectors.error(
            f"has {counted(len(matrix), 'vector')}, but {quoted(metadata.name)} has "
            f"{counted(len(words), 'label')}. Export the two again, with a label for each vector."
        )
    return Rows(words, matrix)


def has_words_and_numbers(source: Source) -> bool:
    head = _head(source)
    return any(len(fields) > 1 and re.fullmatch(NUMBER, fields[-1]) for fields in head)


def has_only_numbers(source: Source) -> bool:
    """Whether these are vectors without words, as opposed to the vectors of words such as 42."""
    head = _head(source)
    return (
        all(len(fields) > 1 and re.fullmatch(NUMBER, fields[0]) for fields in head)
        and any(re.fullmatch(NUMBER, fields[-1]) for fields in head)
        and (b"\t" in source.opening or any("." in fields[0] for fields in head))
    )


def _open(source: Source) -> TextIO:
    # Not detected: a word that is cut inside a character would make UTF-8 look like a code page.
    is_utf_16 = source.opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return source.path.open(encoding="utf_16" if is_utf_16 else "utf_8_sig", errors="replace")


def _head(source: Source) -> list[list[str]]:
    """The fields of the first lines that have any."""
    with _open(source) as file:
        lines = file.read(_LONGEST_LINE).split("\n", 50)[:50]
    return list(filter(None, map(_FIELD.findall, lines)))


def _read(source: Source, size: int, progress: Progress, has_words: bool, skip: int = 0) -> Rows:
    if size == 0:
        raise source.error("has no vectors. Export it again.")
    words: list[str] = []
    values = array("f")
    for numbers, lines in _batches(source, skip, progress):
        check_shape(source, len(values) // size + len(lines), size)
        try:
            some_words, matrix = _parsed(lines, size, has_words)
        except ValueError as error:
            raise _first_fault(source, numbers, lines, size, has_words) from error
        words += some_words
        values.frombytes(matrix.tobytes())
    return Rows(words, np.frombuffer(values, np.float32).reshape(-1, size))


def _batches(
    source: Source, skip: int, progress: Progress
) -> Iterator[tuple[list[int], list[str]]]:
    """Line numbers and lines, without blank lines or the first `skip` others."""
    numbers, lines, characters = [], [], 0
    with _open(source) as file:
        for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), start=1):
            if line.isspace() or (skip := skip - 1) >= 0:
                continue
            numbers.append(number)
            lines.append(line)
            characters += len(line)
            if characters > _BATCH_CHARACTERS:
                progress(file.buffer.tell() / source.size, STAGE)
                yield numbers, lines
                numbers, lines, characters = [], [], 0
    if lines:
        yield numbers, lines


def _parsed(lines: list[str], size: int, has_words: bool) -> tuple[list[str], Floats]:
    """Split from the right, so that a word may hold spaces. Raises ValueError on any fault."""
    trim = pc.ascii_rtrim_whitespace if has_words else pc.ascii_trim_whitespace
    fields = pc.ascii_split_whitespace(trim(pa.array(lines)), max_splits=size, reverse=True)
    if pc.not_equal(fields.value_lengths(), size + has_words).true_count:
        raise ValueError("a line has too few or too many fields")
    words = pc.ascii_ltrim_whitespace(pc.list_slice(fields, 0, 1).flatten())
    if pc.match_substring_regex(words, rf"\s{_FRACTION}$").true_count:
        raise ValueError("a line has too many numbers")
    values = (pc.list_slice(fields, 1) if has_words else fields).flatten().cast(pa.float32())
    return words.to_pylist() if has_words else [], values.to_numpy()


def _first_fault(
    source: Source, numbers: list[int], lines: list[str], size: int, has_words: bool
) -> InputError:
    while len(lines) > 1:
        half = len(lines) // 2
        try:
            _parsed(lines[:half], size, has_words)
        except ValueError:
            numbers, lines = numbers[:half], lines[:half]
        else:
            numbers, lines = numbers[half:], lines[half:]
    fields = _FIELD.findall(lines[0])[has_words:]
    if wrong := [field for field in fields[-size:] if not re.fullmatch(NUMBER, field)]:
        problem = f"{quoted(wrong[0])} on line {numbers[0]:,}, where a number such as 0.25 belongs"
    else:
        problem = f"{counted(len(fields), 'number')} on line {numbers[0]:,}, instead of {size:,}"
    return source.error(f"has {problem}. Correct the line, or export the file again.")


def _labels(metadata: Source, count: int) -> list[str]:
    """The Projector wants a header over several columns and none over one, but people slip."""
    with _open(metadata) as file:
        lines = [line.rstrip("\t\n") for line in file]
    if len(lines) != count:
        lines = [line for line in lines if line.strip()]
    names = [name.strip().lower() for name in lines[0].split("\t")] if lines else []
    named = [names.index(name) for name in _WORD_COLUMNS if name in names]
    if len(names) > 1 and (named or len(lines) != count):
        column = named[0] if named else 0
        return ["".join(line.split("\t")[column : column + 1]).strip(" ") for line in lines[1:]]
    has_header = bool(named) and len(lines) == count + 1
    return [line.partition("\t")[0].strip(" ") for line in lines[has_header:]]
