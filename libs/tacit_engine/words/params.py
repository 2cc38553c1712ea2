"""The limits on corpora and vector files, and what a user can say about them."""

from typing import Literal, TypeAlias

from tacit_engine.errors import InputError
from tacit_engine.model import Model

MAX_UNPACKED_BYTES = 8 * 1024**3
"""For all the files of one corpus, or of one set of vectors."""
MAX_FILES = 200_000
MAX_DOCUMENTS = 50_000_000
MAX_TOKENS = 1_000_000_000
MAX_WORDS = 10_000_000
MAX_VECTOR_SIZE = 4096
MAX_VECTOR_VALUES = 1_000_000_000
MAX_LIST_BYTES = 32 * 1024**2
"""For a file of labels, a word test or a lexicon, once unpacked."""

VectorFormat: TypeAlias = Literal["word2vec-binary", "word2vec-text", "glove", "projector"]

SUFFIXES: dict[VectorFormat, str] = {
    "word2vec-binary": ".bin",
    "word2vec-text": ".txt",
    "glove": ".glove.txt",
    "projector": ".zip",
}


class CorpusOptions(Model):
    """The columns of a table. Without `text`, those not named here are found where obvious."""

    text: str | None = None
    """The column that holds the documents."""
    label: str | None = None
    """The column that holds each document's class."""
    split: str | None = None
    """The column that says whether a document is for training or for the final test."""


class ColumnChoiceError(InputError):
    """The user has to say which of a table's columns to read."""

    def __init__(self, message: str, columns: list[str]) -> None:
        super().__init__(message)
        self.columns = columns
