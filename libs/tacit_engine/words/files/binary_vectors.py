"""word2vec's binary format, and fastText's own.

gensim's loaders drop vectors beyond the header's count without a word, allocate whatever a header
asks for, cannot be cancelled, and never return from a fastText file that is cut in its vocabulary.
"""

import mmap
import re
import struct
from array import array
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from tacit_engine.progress import Progress
from tacit_engine.words.files.rows import ROWS_PER_REPORT, STAGE, Rows, check_count, check_shape
from tacit_engine.words.files.text_vectors import NUMBER
from tacit_engine.words.sources.unpacking import Source

FASTTEXT_SIGNATURE = struct.pack("<i", 793712314)

_HEADER = re.compile(rb"(\d{1,18}) (\d{1,18}) ?\r?\n")
_TEXT_LINE = re.compile(rf"\s*[^\0-\x1f]{{0,200}}?([ \t]+{NUMBER}){{2}}\s".encode())
_NOT_TEXT = re.compile(rb"[\0-\x08\x0e-\x1f\x80-\xff]")
_FASTTEXT_HEADER = struct.Struct("<2i 8i 3i i d 3i 2q")
_FASTTEXT_ENTRY_BYTES = 9
"""After a word and its NUL: a count and a type."""
_FASTTEXT_MATRIX = struct.Struct("<?2q")
_LONGEST_WORD = 1 << 12


def is_word2vec_binary(source: Source) -> bool:
    header = _HEADER.match(source.opening)
    if header is None or _TEXT_LINE.match(source.opening, header.end()):
        return False
    _, _, first_vector = source.opening[header.end() :].partition(b" ")
    return _NOT_TEXT.search(first_vector, endpos=4 * int(header[2])) is not None


def read_word2vec_binary(source: Source, progress: Progress) -> Rows:
    header = source.opening.partition(b"\n")[0]
    declared, size = map(int, header.split())
    check_shape(source, declared, size)
    words: list[str] = []
    values, found, position = array("f"), 0, len(header) + 1
    with _mapped(source) as content:
        while (space := content.find(b" ", position)) >= 0 and space + 4 * size < len(content):
            if found % ROWS_PER_REPORT == 0:
                progress(position / len(content), STAGE)
            end = space + 1 + 4 * size
            if found < declared:
                # The original tool ends each vector with a newline, and others do not.
                words.append(content[position:space].lstrip(b"\n").decode(errors="replace"))
                values.frombytes(content[space + 1 : end])
            found, position = found + 1, end
        check_count(source, declared, found)
        if content[position : position + _LONGEST_WORD].strip():
            raise source.error(f"does not hold vectors of {size:,} 32-bit floats. Export it again.")
    return Rows(words, np.frombuffer(values, np.float32).reshape(-1, size))


def read_fasttext(source: Source, progress: Progress) -> Rows:
    """A word's vector is the mean of its own row and the rows of its character n-grams."""
    try:
        return _read_fasttext(source, progress)
    except (struct.error, EOFError) as error:
        raise source.error("is damaged or cut short. Download or save it again.") from error


def _read_fasttext(source: Source, progress: Progress) -> Rows:
    from gensim.models.fasttext import ft_ngram_hashes  # gensim is slow to import.

    header = _FASTTEXT_HEADER.unpack_from(source.opening)
    size, (buckets, shortest, longest) = header[2], header[10:13]
    _, count, labels, _, pruned = header[15:]
    if labels > 0 or pruned > 0:
        raise source.error("is a supervised or quantised fastText model. Upload its .vec instead.")
    check_shape(source, count, size)
    with _mapped(source) as content:
        words, position = _fasttext_words(content, count)
        quantised, *shape = _FASTTEXT_MATRIX.unpack_from(content, position)
    position += _FASTTEXT_MATRIX.size
    is_sound = min(count, size) > 0 and min(buckets, shortest, longest) >= 0 and not quantised
    end = position + 4 * (count + buckets) * size
    if not is_sound or shape != [count + buckets, size] or end > source.size:
        raise EOFError
    rows = np.asarray(np.memmap(source.path, np.float32, "r", position, tuple(shape)))
    matrix, ngram_rows = rows[:count].copy(), rows[count:]
    for number, word in enumerate(words if buckets else ()):
        if number % ROWS_PER_REPORT == 0:
            progress(number / count, STAGE)
        ngrams = ft_ngram_hashes(word, shortest, min(longest, len(word) + 2), buckets)
        matrix[number] = (matrix[number] + ngram_rows[ngrams].sum(axis=0)) / (1 + len(ngrams))
    return Rows(words, matrix)


def _fasttext_words(content: mmap.mmap, count: int) -> tuple[list[str], int]:
    """The vocabulary, and the position at which it ends."""
    words, position = [], _FASTTEXT_HEADER.size
    for _ in range(count):
        end = content.find(b"\0", position, position + _LONGEST_WORD)
        if end < 0:
            raise EOFError
        words.append(content[position:end].decode(errors="replace"))
        position = end + 1 + _FASTTEXT_ENTRY_BYTES
    return words, position


@contextmanager
def _mapped(source: Source) -> Iterator[mmap.mmap]:
    with (
        source.path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        yield content
