"""A model's words as the rows of a table, so that a study can work on their vectors."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from tacit_engine.arrays import Codes
from tacit_engine.errors import InputError
from tacit_engine.tables.columns import categories, column_type
from tacit_engine.tables.notes import quoted
from tacit_engine.words.files.labels import Pair
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import UNKNOWN, Vocabulary

MAX_WORDS = 100_000
MAX_VALUES = 30_000_000
MAX_LEXICON_ROWS = 1_000_000
VECTOR = "vector"


def word_table(
    vectors: WordVectors,
    corpus: Vocabulary,
    labels: Sequence[Pair],
    lexicon: pa.Table | None,
    commonest: int,
) -> pa.Table:
    """The commonest words and those of the labels and the lexicon. Held-out labels are left out."""
    labelled = _label_columns(vectors, [label for label in labels if not label.held_out])
    entries, described = ({}, None) if lexicon is None else _entries(vectors, lexicon)
    rows: Codes = np.unique(
        np.array([*range(min(commonest, len(vectors))), *labelled, *entries], np.int32)
    )
    if len(rows) > (most := MAX_VALUES // vectors.matrix.shape[1]):
        raise InputError(
            f"That makes {len(rows):,} words, and a table can take {most:,} of this model's. "
            "Ask for fewer, or use a smaller lexicon."
        )
    words = [vectors.vocabulary.words[row] for row in rows]
    numbers = corpus.numbers(words)
    columns = {
        "word": pa.array(words),
        "frequency": pa.array(np.where(numbers == UNKNOWN, 0, corpus.counts[numbers])),
        "frequency rank": pa.array(numbers + 1, mask=numbers == UNKNOWN),
    }
    if labelled:
        pairs = [labelled.get(row, (None, None)) for row in rows.tolist()]
        columns["label"], columns["anchor"] = map(_category, zip(*pairs, strict=True))
    if described is not None:
        places = [entries.get(row) for row in rows.tolist()]
        columns["in lexicon"] = _category(["no" if at is None else "yes" for at in places])
        joined = described.take(pa.array(places, pa.int64()))
        for name, column in zip(joined.column_names, joined.columns, strict=True):
            free = name
            while free in columns or free.partition("[")[0] == VECTOR:
                free = f"lexicon {free}"
            columns[free] = column
    matrix = WordVectors.of(vectors.vocabulary, vectors.matrix[rows]).to_table()["vector"]
    return pa.table(columns | {VECTOR: matrix})


def _category(values: Sequence[str | None]) -> pa.Array:
    return pa.array(values, pa.string()).dictionary_encode()


def _label_columns(vectors: WordVectors, labels: list[Pair]) -> dict[int, tuple[str, str]]:
    """By row, a word's part and its anchor. Being an anchor comes first, then its first label."""
    parts = [(each.anchor, "anchor", each.anchor) for each in labels]
    parts += [(each.word, each.kind, each.anchor) for each in labels]
    rows = vectors.rows(word for word, _, _ in parts).tolist()
    found = zip(reversed(rows), reversed(parts), strict=True)
    return {row: (kind, anchor) for row, (_, kind, anchor) in found if row != UNKNOWN}


def _entries(vectors: WordVectors, lexicon: pa.Table) -> tuple[dict[int, int], pa.Table]:
    """By row, a word's place in the lexicon; and the lexicon without its column of words.

    That column is the one that holds the most of the model's words.
    """
    if len(lexicon) > MAX_LEXICON_ROWS:
        raise InputError(f"A lexicon can have {MAX_LEXICON_ROWS:,} rows. Give each word one row.")
    known = {
        name: len(set(vectors.rows(categories(lexicon[name])[1]).tolist()) - {UNKNOWN})
        for name in lexicon.column_names
        if column_type(lexicon[name]) in ("text", "category")
    }
    if not any(known.values()):
        raise InputError(
            "No column of the lexicon holds any of this model's words. Give it a column of words, "
            "and a column for each attribute."
        )
    key = max(known, key=known.__getitem__)
    spelt = [word or "" for word in lexicon[key].to_pylist()]
    described = lexicon.drop_columns(key)
    places: defaultdict[int, list[int]] = defaultdict(list)
    for place, row in enumerate(vectors.rows(spelt).tolist()):
        if row != UNKNOWN:
            places[row].append(place)
    entries = {}
    for row, found in places.items():
        word = vectors.vocabulary.words[row]
        first, *others = [at for at in found if spelt[at] == word] or found
        if any(not described.slice(at, 1).equals(described.slice(first, 1)) for at in others):
            raise InputError(
                f"The lexicon has {quoted(word)} in several rows that differ. Give each word one "
                "row, with a column for each attribute."
            )
        entries[row] = first
    return entries, described
