"""Recognise each file of a corpus, and stream its documents."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TextIO

import pyarrow as pa
import pyarrow.parquet as pq

from tacit_engine.progress import Progress, portion
from tacit_engine.tables.encoding import open_text
from tacit_engine.tables.formats.dialect import sniff
from tacit_engine.tables.notes import Notes, all_quoted, quoted
from tacit_engine.tables.signatures import PARQUET
from tacit_engine.wording import counted, listed
from tacit_engine.words.params import CorpusOptions
from tacit_engine.words.sources import tables, text
from tacit_engine.words.sources.columns import choose_columns, is_text_name
from tacit_engine.words.sources.unpacking import Source

_JSON_OBJECT = re.compile(r'\{\s*"')
_TABLE_ENDINGS = (".csv", ".tsv", ".tab")
_JSON_LINES_ENDINGS = (".jsonl", ".ndjson")
_REPORTED_CHARACTERS = 1 << 20
_STAGE = "Tokenising"


class Document(NamedTuple):
    text: str
    label: str = ""
    split: str | None = None
    """None when the file has no such column."""


class DocumentReader:
    """Reads files one after another, and keeps what there is to say about them."""

    def __init__(self, options: CorpusOptions) -> None:
        self._options = options
        self._notes = Notes()
        self._text_files: Counter[str] = Counter()
        self._skipped: list[str] = []
        self.columns: list[str] = []
        """Those of the first table, if there is any."""
        self.chosen = CorpusOptions()

    def read(self, sources: Sequence[Source], progress: Progress) -> Iterator[Document]:
        starts = list(accumulate((source.size for source in sources), initial=0))
        total = max(1, starts[-1])
        for source, start in zip(sources, starts, strict=False):
            progress(start / total, _STAGE)
            share = portion(progress, start / total, (start + source.size) / total)
            with text.decoding(source):
                yield from self._read(source, share)

    def notes(self) -> list[str]:
        notes = [
            f"Read each {unit} of {counted(files, 'text file')} as a document."
            for unit, files in self._text_files.items()
        ]
        if self._skipped:
            notes.append(f"Skipped {all_quoted(self._skipped)}, which held no documents.")
        if not self.columns and self._options != CorpusOptions():
            notes.append("Plain text has no columns, so the chosen ones were not used.")
        return [*notes, *dict.fromkeys(self._notes.sentences())]

    def _read(self, source: Source, progress: Progress) -> Iterator[Document]:
        if source.is_readme:
            self._skipped.append(source.name)
        elif source.opening.startswith(PARQUET):
            yield from self._read_parquet(source, progress)
        elif encoding := text.text_encoding(source):
            with open_text(source.path, encoding) as file:
                yield from self._read_text(source, file, progress)
            if not encoding.startswith("utf"):
                self._notes.add(f"Read text as {encoding}. If letters look wrong, use UTF-8.")
        else:
            self._refuse(source)

    def _read_parquet(self, source: Source, progress: Progress) -> Iterator[Document]:
        try:
            with pq.ParquetFile(source.path, pre_buffer=False, buffer_size=1 << 20) as file:
                yield from self._read_table(tables.parquet_table(file), progress)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError) as error:
            raise source.error("is damaged or cut short. Export it again.") from error

    def _read_text(self, source: Source, file: TextIO, progress: Progress) -> Iterator[Document]:
        head, name = text.head_of(file), source.name.lower()
        if _JSON_OBJECT.match(head[0]) or (any(head) and name.endswith(_JSON_LINES_ENDINGS)):
            yield from self._read_table(tables.json_lines_table(source, file), progress)
        elif source.foreign_format:
            self._refuse(source)
        elif not any(head):
            self._skipped.append(source.name)
        elif name.endswith(_TABLE_ENDINGS) or self._names_columns(head[0]):
            dialect = sniff(source.path, None, Notes())
            table = tables.delimited_table(source, file, dialect, self._notes)
            yield from self._read_table(table, progress)
        else:
            wrapped = text.is_hard_wrapped(head)
            self._text_files["paragraph" if wrapped else "line"] += 1
            documents = map(Document, text.paragraphs(file) if wrapped else text.lines(file))
            yield from _reported(documents, lambda: file.buffer.tell() / source.size, progress)

    def _read_table(self, table: tables.Table, progress: Progress) -> Iterator[Document]:
        chosen = choose_columns(table.columns, table.sample, self._options)
        if not self.columns:
            self.columns, self.chosen = table.columns, chosen
        columns = chosen.model_dump(exclude_none=True)
        if not self._options.text:
            roles = [f"the {role} from {quoted(name)}" for role, name in columns.items()]
            self._notes.add(f"Took {listed(roles)}.")
        documents = (
            Document(**dict(zip(columns, map(_as_text, row), strict=True)))
            for row in table.rows([*columns.values()])
        )
        yield from _reported(documents, table.fraction_read, progress)

    def _names_columns(self, line: str) -> bool:
        """Whether a file's first line is a header. Excel ends a tab-separated table in .txt."""
        cells = [cell.strip('" ') for cell in re.split(r"[\t,;]", line)]
        if self._options.text in cells:
            return True
        is_prose = ", " in line or any(len(cell.split()) > 3 for cell in cells)
        return len(cells) > 1 and not is_prose and any(map(is_text_name, cells))

    def _refuse(self, source: Source) -> None:
        if not source.from_zip:
            raise source.error(
                f"is {source.foreign_format or 'not text'}. Upload plain text, a zip of it, "
                "or a CSV, JSON Lines or Parquet table."
            )
        self._skipped.append(source.name)


def _as_text(cell: object) -> str:
    """A cell may also hold a number, bytes, or a list of words or sentences."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list):
        return " ".join(map(_as_text, cell))
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    is_missing = cell is None or (isinstance(cell, float) and math.isnan(cell))
    return "" if is_missing else str(cell)


def _reported(
    documents: Iterable[Document], fraction_read: Callable[[], float], progress: Progress
) -> Iterator[Document]:
    unreported = 0
    for document in documents:
        unreported += len(document.text) + 1
        if unreported > _REPORTED_CHARACTERS:
            progress(fraction_read(), _STAGE)
            unreported = 0
        yield document
