"""What every reader of a vector file produces, and the checks that they share."""

from typing import NamedTuple

from tacit_engine.arrays import Floats
from tacit_engine.wording import counted
from tacit_engine.words import params
from tacit_engine.words.sources.unpacking import Source

STAGE = "Reading vectors"
ROWS_PER_REPORT = 10_000


class Rows(NamedTuple):
    """Words and their vectors as the file has them, repeats included."""

    words: list[str]
    matrix: Floats


def check_shape(source: Source, count: int, size: int) -> None:
    for found, limit, noun, remedy in (
        (size, params.MAX_VECTOR_SIZE, "numbers in a vector", "Use a narrower model."),
        (count, params.MAX_WORDS, "words", "Keep only the commonest."),
        (count * size, params.MAX_VECTOR_VALUES, "numbers", "Keep only the commonest words."),
    ):
        if found > limit:
            raise source.error(f"has more than the limit of {limit:,} {noun}. {remedy}")


def check_count(source: Source, declared: int, found: int) -> None:
    if declared != found:
        raise source.error(
            f"says in its header that it has {counted(declared, 'vector')}, but it has {found:,}. "
            "Download or export it again, or correct the header."
        )
