"""Check stored tables that come from elsewhere, since the kernels index by them unchecked."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from tacit_engine.words.corpus import Corpus
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import Vocabulary


def sound_table(path: Path) -> pa.Table:
    """Raises `ValueError` unless every offset and index in the file is within its bounds."""
    try:
        with pa.memory_map(str(path)) as file:
            table = pa.ipc.open_file(file).read_all()
        table.validate(full=True)
    except (pa.ArrowException, OSError) as error:
        raise ValueError("a table cannot be read") from error
    return table


def check_corpus(vocabulary: pa.Table, tokens: pa.Table, documents: pa.Table) -> None:
    corpus = Corpus(_vocabulary(vocabulary), tokens, documents)
    _require(_is_array(tokens, "token", pa.int32()) and _is_array(documents, "end", pa.int64()))
    _require(0 <= corpus.tokens.min() <= corpus.tokens.max() < len(vocabulary))
    ends, counts = corpus.offsets, corpus.vocabulary.counts
    _require((ends[1:] > ends[:-1]).all() and ends[-1] == len(tokens))
    _require((counts[1:] <= counts[:-1]).all() and 0 < counts[-1] <= counts[0] <= len(tokens))
    _require(counts.sum() == len(tokens))


def check_vectors(vocabulary: pa.Table, table: pa.Table, shape: tuple[int, int]) -> None:
    _require(_is_array(table, "vector", pa.list_(pa.float32(), shape[1])))
    _require(_is_array(table, "norm", pa.float32()))
    vectors = WordVectors.from_table(_vocabulary(vocabulary), table)
    _require(vectors.matrix.shape == shape and len(vectors) <= len(vocabulary))


def _vocabulary(table: pa.Table) -> Vocabulary:
    _require(table.column_names == ["word", "count"] and not table["word"].null_count)
    return Vocabulary(table)


def _is_array(table: pa.Table, name: str, kind: pa.DataType) -> bool:
    """Whether the column maps to a NumPy array of that type, with something in it."""
    if table.column_names.count(name) != 1 or not len(table):
        return False
    column = table[name]
    return bool(column.type == kind and column.num_chunks == 1 and not column.null_count)


def _require(condition: bool | np.bool_) -> None:
    if not condition:
        raise ValueError("its words, tokens and vectors do not fit together")
