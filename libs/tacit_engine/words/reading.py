"""Read uploaded files into a corpus, in one pass."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.errors import InputError
from tacit_engine.progress import Progress, portion, silent
from tacit_engine.tables.notes import Notes
from tacit_engine.wording import counted
from tacit_engine.words import params
from tacit_engine.words.corpus import Corpus
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.profile import CorpusProfile, profile_corpus
from tacit_engine.words.sources.annotations import tidy_labels, tidy_splits
from tacit_engine.words.sources.documents import Document, DocumentReader
from tacit_engine.words.sources.numbering import Numbering
from tacit_engine.words.sources.unpacking import unpacked
from tacit_engine.words.vocabulary import Vocabulary

_BATCH_CHARACTERS = 1 << 23
_BATCH_DOCUMENTS = 100_000
_UNSPACED_RUN = r"[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{8}|\p{Tibetan}{24}"


def read_corpus(
    files: Sequence[tuple[str, Path]], options: CorpusOptions, progress: Progress = silent
) -> tuple[Corpus, CorpusProfile]:
    """The corpus in these files, and what the user is told about it.

    Each file comes with the name under which it was uploaded. It is plain text, a CSV, TSV,
    JSON Lines or Parquet table, or a zip of those, and it may be gzipped.
    """
    reader, numbering, notes = DocumentReader(options), Numbering(), Notes()
    parts, n_documents = [], 0
    with unpacked(files, params.MAX_UNPACKED_BYTES, portion(progress, 0, 0.2)) as sources:
        for batch in _batches(reader.read(sources, portion(progress, 0.2, 0.95))):
            parts.append(_tokenised(batch, numbering))
            n_documents += len(batch)
            _check_limits(n_documents, numbering)
    if numbering.n_tokens == 0:
        raise InputError(
            " ".join(["No words were found.", *reader.notes(), "Upload a file that has text."])
        )
    vocabulary, tokens = numbering.finish(portion(progress, 0.95, 1))
    documents = _documents(pa.Table.from_batches(parts), notes)
    if empty := n_documents - len(documents):
        notes.add(f"Skipped {counted(empty, 'document')} without a word.")
    if _lacks_spaces(vocabulary):
        notes.add(
            "Much of the text is in a script without spaces, so whole phrases were read as words. "
            "Put spaces between its words with a segmenter, and upload it again."
        )
    pa.default_memory_pool().release_unused()
    corpus = Corpus(vocabulary, pa.table({"token": tokens}), documents)
    said = [*reader.notes(), *notes.sentences()]
    return corpus, profile_corpus(corpus, said, reader.columns, reader.chosen)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, characters = [], 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _tokenised(batch: list[Document], numbering: Numbering) -> pa.RecordBatch:
    """The length, label and split of each document that has words."""
    texts, labels, splits = zip(*batch, strict=True)
    lengths = numbering.add(texts)
    columns = {"length": lengths, "label": labels, "split": pa.array(splits, pa.string())}
    return pa.record_batch(columns).filter(lengths > 0)


def _documents(rows: pa.Table, notes: Notes) -> pa.Table:
    labels = tidy_labels(rows["label"].dictionary_encode().combine_chunks())
    splits = tidy_splits(rows["split"].dictionary_encode().combine_chunks(), labels, notes)
    ends = np.cumsum(rows["length"].to_numpy(), dtype=np.int64)
    return pa.table({"end": ends, "label": labels, "split": splits})


def _check_limits(n_documents: int, numbering: Numbering) -> None:
    for count, limit, noun in (
        (n_documents, params.MAX_DOCUMENTS, "documents"),
        (numbering.n_tokens, params.MAX_TOKENS, "tokens"),
        (numbering.n_words, params.MAX_WORDS, "distinct words"),
    ):
        if count > limit:
            raise InputError(
                f"The corpus has more than the limit of {limit:,} {noun}. Upload a sample of it."
            )


def _lacks_spaces(vocabulary: Vocabulary) -> bool:
    phrases = pc.match_substring_regex(vocabulary.table["word"], _UNSPACED_RUN).to_numpy()
    return bool(vocabulary.counts[phrases].sum() > 0.1 * vocabulary.counts.sum())
