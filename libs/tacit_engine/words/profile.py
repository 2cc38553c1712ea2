"""What a user is told about a corpus that has been read."""

import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.model import Model
from tacit_engine.words.concordance import preview
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.params import CorpusOptions

_LISTED = 20


class Tally(Model):
    name: str
    count: int


class CorpusProfile(Model):
    n_tokens: int
    n_words: int
    """Distinct words."""
    labels: list[Tally]
    """The documents of the 20 commonest labels. Without labels there is no `accuracy`."""
    splits: list[Tally]
    commonest: list[Tally]
    """The 20 commonest words."""
    preview: list[list[str]]
    """The first tokens of the first documents."""
    notes: list[str]
    """What the reader understood or skipped."""
    columns: list[str]
    """Those of its table. Plain text has none."""
    chosen: CorpusOptions


def profile_corpus(
    corpus: Corpus, notes: list[str], columns: list[str], chosen: CorpusOptions
) -> CorpusProfile:
    commonest = corpus.vocabulary.table[:_LISTED].to_pylist()
    return CorpusProfile(
        n_tokens=len(corpus.tokens),
        n_words=len(corpus.vocabulary),
        labels=_tallies(corpus.documents["label"]),
        splits=_tallies(corpus.documents["split"]),
        commonest=[Tally(name=row["word"], count=row["count"]) for row in commonest],
        preview=preview(corpus),
        notes=notes,
        columns=columns,
        chosen=chosen,
    )


def _tallies(column: pa.ChunkedArray) -> list[Tally]:
    counts = pc.value_counts(column.cast(pa.string()).drop_null()).sort("descending", by="counts")
    return [Tally(name=row["values"], count=row["counts"]) for row in counts[:_LISTED].to_pylist()]
